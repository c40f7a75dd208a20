"""Functions that are listed twice, under one name or two."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.functions import Change, Function
from counting.grids import is_sized
from counting.matching import function_key, with_eifs_last
from counting.names import shortenings
from counting.verbs import Verbs
from extraction.messages import gettext as _
from extraction.text import data_stem, name_key
from extraction.text.names import loose_stem, numbering

_SHORTEST_FOR_TYPOS = 7
_END_LENGTH = 3


def same_name(listing: CheckedList) -> Iterator[Finding]:
    """Finds functions that are listed again under the same name or an alias."""
    first_with_key: dict[Hashable, int] = {}
    for position, row in with_eifs_last(listing.functions):
        keys = _name_keys(row, listing.verbs)
        other = next((first_with_key[key] for key in keys if key in first_with_key), None)
        for key in keys:
            first_with_key.setdefault(key, position if other is None else other)
        if other is None or _are_sized_apart(row, listing.functions[other]):
            continue
        if name_key(row.name) == name_key(listing.functions[other].name):
            message = _("“%(name)s” is listed more than once.")
        else:
            message = _("“%(name)s” seems to be another name for “%(other)s”.")
        finding = listing.flag(Rule.DUPLICATE, message, position, other)
        yield listing.rejecting(finding, Reason.DUPLICATE)


def _name_keys(row: Function, verbs: Verbs) -> list[Hashable]:
    """Gives a key for each of a function's names. Two functions that share one are duplicates."""
    # A conversion is a process of its own, and what is deleted may be built anew.
    change = row.change if row.change in (Change.CONVERSION, Change.DELETED) else None
    return [(row.kind.is_data, change, function_key(row, name, verbs=verbs)) for name in row.names]


def _are_sized_apart(one: Function, other: Function) -> bool:
    """Says whether two transactions with different names also differ in type or size."""
    if one.kind.is_data or name_key(one.name) == name_key(other.name):
        return False
    if one.kind is not other.kind:
        return True
    return is_sized(one) and is_sized(other) and (one.dets, one.refs) != (other.dets, other.refs)


class _TypoIndex:
    """The names that were seen so far, among which to find one that differs by a single slip."""

    def __init__(self) -> None:
        # One slip leaves the start or the end as it was, so only those names are compared.
        self._by_start: dict[tuple[str, str], list[str]] = {}
        self._by_end: dict[tuple[str, str], list[str]] = {}

    def add(self, name: str) -> str | None:
        """Adds a name, and gives an earlier one that it may be a typo of."""
        # One Chinese character is a whole word, so it is no typo.
        if not name.isascii() or len(name) < _SHORTEST_FOR_TYPOS:
            return None
        numbers = " ".join(numbering(name))
        same_start = self._by_start.setdefault((numbers, name[:_END_LENGTH]), [])
        same_end = self._by_end.setdefault((numbers, name[-_END_LENGTH:]), [])
        near = process.extractOne(name, same_start + same_end, scorer=OSA.distance, score_cutoff=1)
        same_start.append(name)
        same_end.append(name)
        return near[0] if near else None


def similar_names(listing: CheckedList) -> Iterator[Finding]:
    """Finds data functions whose names differ by a letter, a filler or a synonym."""
    message = _("“%(name)s” is nearly the same as “%(other)s”.")
    first_with_stem: dict[str, int] = {}
    typos = _TypoIndex()
    for position, row in listing.data.items():
        stem = loose_stem(row.name)
        other = first_with_stem.get(stem)
        if other is None:
            first_with_stem[stem] = position
            if near := typos.add(stem):
                other = first_with_stem[near]
        if other is not None and data_stem(row.name) != data_stem(listing.functions[other].name):
            finding = listing.flag(Rule.SIMILAR, message, position, other)
            yield listing.rejecting(finding, Reason.DUPLICATE)


def truncated_names(listing: CheckedList) -> Iterator[Finding]:
    """Finds listed names that the model found only as the start or the end of a longer one."""
    found_by_stem = {data_stem(name): name for name in listing.found_names}
    longer_names: dict[str, str] = {}
    for stem, name in found_by_stem.items():
        for part in shortenings(stem):
            longer_names.setdefault(data_stem(part), name)
    message = _("The requirements call “%(name)s” by a longer name: “%(whole)s”.")
    for position, row in listing.data.items():
        longer = longer_names.get(data_stem(row.name))
        if longer is None or any(data_stem(name) in found_by_stem for name in row.names):
            continue
        other = listing.by_stem.get(data_stem(longer))
        if other is None:
            finding = listing.flag(Rule.TRUNCATED, message, position, whole=longer)
            yield replace(finding, name=longer)
        else:
            finding = listing.flag(Rule.TRUNCATED, message, position, other, whole=longer)
            yield listing.rejecting(finding, Reason.DUPLICATE)
