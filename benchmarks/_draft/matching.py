"""Which drafted row is which function of a reference count.

This is the measure, so it shares no rule with the product: its idea of "the same name" is its own.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks._counted import squeezed
from counting.draft.rows import DraftRow
from counting.functions import Kind

Reference = dict[str, Any]
"""One file or process of a count.json."""
Fits = Callable[[DraftRow, Reference], bool]
"""Says whether a row could be that function."""
_CLOSING = "基本信息|信息|数据|记录|资料| information| info| data| records?| details"
_SMALL_WORDS = "a an the of to for my his her their our its all and or by as on from with s 的"
_LONGEST_NAME = 14
_PASSAGES = 3
_PASSAGE_LENGTH = 300


def _file_key(name: str) -> str:
    """Gives a name without its closing word, its plural endings and its punctuation."""
    words = re.sub(f"(?<=..)(?:{_CLOSING})$", "", name.casefold().strip()).split()
    stems = [re.sub("(?<=..)(?:ies|y|es|e|(?<!s)s)$", "", word) for word in words]
    return squeezed("".join(stems))


def is_that_file(row: DraftRow, reference: Reference) -> bool:
    names = [reference["name"], *reference["names"]]
    return any(_file_key(name) == _file_key(row.name) for name in names)


def _word_starts(text: str) -> list[str]:
    """Gives each Chinese character, and the first four letters of each word with a meaning."""
    words = re.findall("[\u4e00-\u9fff]|[a-z0-9]+", text.casefold())
    return [word.removesuffix("s")[:4] for word in words if word not in _SMALL_WORDS.split()]


def _has_like_name(row: DraftRow, reference: Reference) -> bool:
    """Says whether a row's name is brief, and is worded much as the reference is.

    Half of its words must be the reference's, and it must hold half of the reference's name or of
    one of its phrases.
    """
    words = _word_starts(row.name)
    if not 0 < len(words) <= _LONGEST_NAME:
        return False
    wordings = [set(_word_starts(text)) for text in (reference["name"], *reference["phrases"])]
    vocabulary = set().union(*wordings)
    known = [word for word in words if word in vocabulary]
    if len(known) < len(words) / 2:
        return False
    return any(_holds_half_of(wording, words) for wording in wordings)


def _holds_half_of(wording: set[str], words: list[str]) -> bool:
    is_long_enough = len(words) >= min(2, len(wording))
    return is_long_enough and len(wording.intersection(words)) >= len(wording) / 2


def _has_same_place(row: DraftRow, reference: Reference) -> bool:
    """Says whether a row has the reference's very name, or quotes one of its phrases."""
    if squeezed(row.name) == squeezed(reference["name"]):
        return True
    texts = [row.name, *(evidence.text for evidence in row.evidence[:_PASSAGES])]
    quoted = "\n".join(squeezed(text[:_PASSAGE_LENGTH]) for text in texts)
    return any(squeezed(phrase) in quoted for phrase in reference["phrases"])


def is_that_transaction(row: DraftRow, reference: Reference) -> bool:
    if (row.kind is Kind.EI) != (reference["type"] == "EI"):
        return False
    return _has_like_name(row, reference) and _has_same_place(row, reference)


def pair_rows(
    rows: Sequence[DraftRow], references: Sequence[Reference], fits: Fits
) -> dict[int, Reference]:
    """Makes as many one-to-one pairs as it can, by row index. Firm references are paired first."""
    ordered = sorted(references, key=lambda reference: bool(reference.get("arguable")))
    fitting_rows = []
    for reference in ordered:
        fitting_rows.append([index for index, row in enumerate(rows) if fits(row, reference)])
    holders: dict[int, int] = {}

    def give_row(claimant: int, tried: set[int]) -> bool:
        """Gives a reference a row, if need be one whose holder can move to another."""
        for index in fitting_rows[claimant]:
            if index in tried:
                continue
            tried.add(index)
            if index not in holders or give_row(holders[index], tried):
                holders[index] = claimant
                return True
        return False

    for claimant in range(len(ordered)):
        give_row(claimant, set())
    return {index: ordered[claimant] for index, claimant in holders.items()}
