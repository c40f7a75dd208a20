"""Functions that are listed twice, under one name or two."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.functions import Change, Function, Kind
from counting.grids import is_sized
from counting.matching import identity
from counting.names import shortenings
from extraction.messages import gettext as _
from extraction.text import data_stem, name_key
from extraction.text.names import loose_stem, numbering

_SHORTEST_FOR_TYPOS = 7


def same_name(listing: CheckedList) -> Iterator[Finding]:
    """Finds functions that are listed again under the same name or an alias."""
    rows = listing.functions
    first: dict[Hashable, int] = {}
    # Data that is both read and maintained is an ILF, so that is the one to keep.
    for at in sorted(range(len(rows)), key=lambda at: rows[at].kind is Kind.EIF):
        row = rows[at]
        # A conversion is a process of its own, and what is deleted may be built anew.
        side = row.change if row.change in (Change.CONVERSION, Change.DELETED) else None
        keys = [
            (row.kind.is_data, side, identity(row, name, verbs=listing.verbs)) for name in row.names
        ]
        other = next((first[key] for key in keys if key in first), None)
        for key in keys:
            first.setdefault(key, at if other is None else other)
        if other is None or _are_sized_apart(row, rows[other]):
            continue
        if name_key(row.name) == name_key(rows[other].name):
            message = _("“%(name)s” is listed more than once.")
        else:
            message = _("“%(name)s” seems to be another name for “%(other)s”.")
        finding = listing.flag(Rule.DUPLICATE, message, at, other)
        yield listing.rejecting(finding, Reason.DUPLICATE)


def _are_sized_apart(one: Function, other: Function) -> bool:
    """Says whether two transactions with different names also differ in type or size."""
    if one.kind.is_data or name_key(one.name) == name_key(other.name):
        return False
    if one.kind is not other.kind:
        return True
    return is_sized(one) and is_sized(other) and (one.dets, one.refs) != (other.dets, other.refs)


def similar_names(listing: CheckedList) -> Iterator[Finding]:
    """Finds data functions whose names differ by a letter, a filler or a synonym.

    One Chinese character is a whole word, so it is no typo.
    """
    message = _("“%(name)s” is nearly the same as “%(other)s”.")
    seen: dict[str, int] = {}
    by_ends: dict[tuple[str, str], list[str]] = {}
    for at, row in listing.data.items():
        bare = loose_stem(row.name)
        other = seen.get(bare)
        if other is None and bare.isascii() and len(bare) >= _SHORTEST_FOR_TYPOS:
            # One slip leaves the start or the end as it was, so only those names are compared.
            numbers = " ".join(numbering(bare))
            same_start = by_ends.setdefault((numbers, bare[:3] + "^"), [])
            same_end = by_ends.setdefault((numbers, bare[-3:]), [])
            near = process.extractOne(
                bare, same_start + same_end, scorer=OSA.distance, score_cutoff=1
            )
            other = seen[near[0]] if near else None
            same_start.append(bare)
            same_end.append(bare)
        seen.setdefault(bare, at)
        if other is not None and data_stem(row.name) != data_stem(listing.functions[other].name):
            finding = listing.flag(Rule.SIMILAR, message, at, other)
            yield listing.rejecting(finding, Reason.DUPLICATE)


def truncated_names(listing: CheckedList) -> Iterator[Finding]:
    """Finds listed names that the model found only as the start or the end of a longer one."""
    whole = {data_stem(name): name for name in listing.found_names}
    longer: dict[str, str] = {}
    for stem, name in whole.items():
        for part in shortenings(stem):
            longer.setdefault(data_stem(part), name)
    message = _("The requirements call “%(name)s” by a longer name: “%(whole)s”.")
    for at, row in listing.data.items():
        stems = [data_stem(name) for name in row.names]
        if stems[0] in longer and whole.keys().isdisjoint(stems):
            name = longer[stems[0]]
            other = listing.by_stem.get(data_stem(name))
            if other is None:
                yield replace(listing.flag(Rule.TRUNCATED, message, at, whole=name), name=name)
            else:
                finding = listing.flag(Rule.TRUNCATED, message, at, other, whole=name)
                yield listing.rejecting(finding, Reason.DUPLICATE)
