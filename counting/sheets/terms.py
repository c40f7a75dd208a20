"""Tells what the text of one cell means, by the vocabulary."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Generic, TypeVar

from counting.functions import Kind
from counting.rulesets import RULE_SETS
from counting.sheets import vocabulary
from counting.sheets.vocabulary import SheetTerm
from extraction.formats.headers import header_key
from extraction.text import fold

T = TypeVar("T")

# Longer cells are prose, which is not worth searching.
_LONGEST_TERM = 80
_LONGEST_GROUP_TITLE = 19
_LONGEST_HEADING = 400
_LONGEST_NUMBER = 40
_TWO_LANGUAGES = re.compile(r"([a-z]+)([^a-z]+)|([^a-z]+)([a-z]+)")
_BETWEEN_PARTS = re.compile(r"[/\n:]|\s[-–—]\s")
_NUMBER = re.compile(r"\d{1,12}(?:(?:[.,]\d{1,20})?(?:e[+-]?0?\d)?|/[1-9]\d{0,3})")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3}){1,3}(?:\.\d{1,20})?")
_ABBREVIATION = re.compile(r"(?<![a-z])(ilf|eif|elf|ei|eo|eq)s?(?![a-z])")
_KIND_NAMES = {kind: re.compile(names) for kind, names in vocabulary.KIND_NAMES.items()}
_BLANKS = frozenset(vocabulary.BLANKS)
_BEFORE = re.compile(vocabulary.BEFORE)
_WHEN = re.compile(f"{vocabulary.BEFORE}|{vocabulary.AFTER}|[()]")


class Lookup(Generic[T]):
    """Finds which of some terms a cell holds. The cell may give it in both languages."""

    def __init__(self, terms: Mapping[T, SheetTerm]) -> None:
        self.terms = terms
        self._values = list(terms)
        self._pattern = re.compile("|".join(map(_spellings, terms.values())))
        self.find = lru_cache(maxsize=4096)(self._find)

    def _find(self, text: str) -> T | None:
        if not text or len(text) > _LONGEST_TERM:
            return None
        key = header_key(text)
        value = self._by_key(key)
        if value is not None:
            return value
        if halves := _TWO_LANGUAGES.fullmatch(key):
            first, second = map(self._by_key, filter(None, halves.groups()))
            return first if first == second else None
        return None

    def _by_key(self, key: str) -> T | None:
        match = self._pattern.fullmatch(key)
        if match is None or match.lastindex is None:
            return None
        # The pattern has one group for each term, in their order.
        return self._values[match.lastindex - 1]


def _spellings(term: SheetTerm) -> str:
    spellings = (header_key(term.en), header_key(term.zh), term.others)
    return f"({'|'.join(filter(None, spellings))})"


COLUMNS = Lookup(vocabulary.COLUMNS)
KINDS = Lookup(vocabulary.KINDS)
CHANGES = Lookup(vocabulary.CHANGES)
REUSES = Lookup(vocabulary.REUSES)
COMPLEXITIES = Lookup(vocabulary.COMPLEXITIES)
SUMS = Lookup(
    {"total": vocabulary.TOTAL, "subtotal": vocabulary.SUBTOTAL, "figure": vocabulary.FIGURE}
)


@lru_cache(maxsize=4096)
def role_of(title: str) -> str | None:
    """Says what a column with this title holds. Of "Name/Requirement", the first part counts."""
    if len(title) > _LONGEST_TERM:
        return None
    folded = fold(title)
    if _WHEN.search(folded):
        role = COLUMNS.find(_WHEN.sub("", folded))
        if role in vocabulary.ELEMENTS and _BEFORE.search(folded):
            return "dets_before" if role == "dets" else "refs_before"
        if role in vocabulary.ELEMENTS:
            return role
    return COLUMNS.find(title) or COLUMNS.find(_BETWEEN_PARTS.split(folded)[0])


def means_before_change(title: str) -> bool:
    """Says whether a title marks the columns below it as those from before a change."""
    return len(title) <= _LONGEST_GROUP_TITLE and bool(_BEFORE.match(fold(title)))


@lru_cache(maxsize=4096)
def kind_of(text: str) -> Kind | None:
    """Gives the type that is all that a cell says, as in "EI" or "EI - External input"."""
    if kind := KINDS.find(text):
        return kind
    parts = re.split(r"[-–—/:\n]", text[:_LONGEST_TERM])
    kinds = set(map(KINDS.find, parts))
    return kinds.pop() if len(kinds) == 1 else None


def kinds_named_in(text: str) -> set[Kind]:
    """Gives every type that a text mentions, by its name or its abbreviation."""
    folded = fold(text[:_LONGEST_HEADING])
    kinds = {kind for kind, names in _KIND_NAMES.items() if names.search(folded)}
    for abbreviation in _ABBREVIATION.findall(folded):
        if kind := KINDS.find(abbreviation):
            kinds.add(kind)
    return kinds


def heading_kind(text: str) -> Kind | None:
    """Gives the type that a heading announces, as in "2. External inputs (EI)"."""
    kinds = kinds_named_in(text) if len(text) <= _LONGEST_TERM else set()
    return kinds.pop() if len(kinds) == 1 else kind_of(text)


@lru_cache(maxsize=4096)
def number_in(text: str) -> Fraction | None:
    """Reads 7, 4.6, 4,6, 1,250, 1/3 or 2.5E+01."""
    text = fold(text[:_LONGEST_NUMBER])
    if _THOUSANDS.fullmatch(text):
        return Fraction(re.sub("[, ]", "", text))
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def is_number(text: str) -> bool:
    return text[:1].isdigit() and number_in(text) is not None


def is_blank(text: str) -> bool:
    return text in _BLANKS


def is_weight(number: Fraction | None, kind: Kind) -> bool:
    """Says whether any rule set gives this weight to this type."""
    if not number:
        return False
    return any(number in rules.weights[kind].values() for rules in RULE_SETS.values())
