"""A project's terms, each with its aliases and the places where it occurs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from extraction.records import Record, Span
from extraction.text import NameMatcher, name_key, name_stem
from extraction.text.matching import without_overlaps


@dataclass(frozen=True)
class GlossaryTerm:
    name: str
    aliases: tuple[str, ...]
    occurrences: tuple[tuple[int, Span], ...]
    """The index of a record, and the place in its text."""


def build_glossary(records: Sequence[Record]) -> list[GlossaryTerm]:
    """Gives the terms that the records' spans mark, commonest first.

    A term is named by its commonest marked spelling. It occurs wherever the text spells it, marked
    or not.
    """
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        for name in record.names:
            spellings[name_stem(name)][" ".join(name.split())] += 1
    spellings.pop("", None)

    matcher = NameMatcher(chain.from_iterable(spellings.values()))
    places = defaultdict(list)
    for index, record in enumerate(records):
        for span in without_overlaps([*(record.spans or ()), *matcher.find(record.text)]):
            places[name_stem(span.of(record.text))].append((index, span))

    terms = []
    for stem, names in spellings.items():
        distinct: dict[str, str] = {}
        for name, _ in names.most_common():
            distinct.setdefault(name_key(name), name)
        name, *aliases = distinct.values()
        terms.append(GlossaryTerm(name, tuple(aliases), tuple(places[stem])))
    return sorted(terms, key=lambda term: (-len(term.occurrences), name_key(term.name)))
