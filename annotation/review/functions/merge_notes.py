"""What a merged row remembers of its merge, and the chain of rows that its contents went through.

If A is merged into B and then B into C, both point at C. Only B's notes tell that A came by way
of B.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Evidence, Function, Use
from counting.checks import Reason


@dataclass
class MergeNotes:
    """What a merge changed that no `came_from` tells of. The merged row stores it as JSON."""

    places: dict[str, list[Any]] = field(default_factory=dict)
    """The `[role, is_placed]` that each of the row's names had, by key."""
    sources: list[int] = field(default_factory=list)
    """The functions that had been merged into the row, and went on to its target."""
    fields: list[str] = field(default_factory=list)
    """The fields that the target gained."""
    writes: list[int] = field(default_factory=list)
    """The target's uses that only read until then."""

    @classmethod
    def of(cls, merged: Function) -> "MergeNotes":
        """They are empty for a merge that a release before 0.4 stored."""
        return cls(**(merged.merge_notes or {}))


class MergeLink(NamedTuple):
    """One merge in a chain: `source` went straight into `host`."""

    source: Function
    host: Function
    staying: list[Function]
    """The rows that went straight into the host, and are not leaving. The source may be one."""


def links_from(leaver: Function, target: Function, staying: Sequence[Function]) -> list[MergeLink]:
    """Gives the merges that took a row to its target, starting with its own."""
    carriers = [row for row in staying if leaver.pk in MergeNotes.of(row).sources]
    # Each holds the one before it, and so more rows.
    carriers.sort(key=lambda row: len(MergeNotes.of(row).sources))
    links = []
    for source, host in pairwise([leaver, *carriers, target]):
        held = staying if host is target else rows_held_by(host, staying)
        links.append(MergeLink(source, host, list(outermost(held))))
    return links


def rows_held_by(merged: Function, rows: Sequence[Function]) -> list[Function]:
    """Picks the rows that had been merged into a row when that was merged in its turn."""
    sources = MergeNotes.of(merged).sources
    return [row for row in rows if row.pk in sources]


def outermost(rows: Sequence[Function]) -> Iterator[Function]:
    held = set()
    for row in rows:
        held.update(MergeNotes.of(row).sources)
    return (row for row in rows if row.pk not in held)


def add_note(journal: Journal, merged: Function, kind: str, value: object) -> None:
    """Puts a field or a write down to a merged row, so that it goes when that row does."""
    notes = MergeNotes.of(merged)
    values: Any = list(dict.fromkeys([*getattr(notes, kind), value]))
    journal.update([merged], merge_notes=asdict(replace(notes, **{kind: values})))


def drop_notes(journal: Journal, merged: Function, kind: str, dropped: Sequence[object]) -> None:
    notes = MergeNotes.of(merged)
    values: Any = [value for value in getattr(notes, kind) if value not in dropped]
    journal.update([merged], merge_notes=asdict(replace(notes, **{kind: values})))


def use_sides(function: Function) -> tuple[str, str]:
    """The column of a use that holds this function, and the one that holds the other end."""
    return ("file_id", "transaction_id") if function.is_file else ("transaction_id", "file_id")


def fields_given_by(merged: Function, reason: str) -> list[str]:
    """The fields that a row gives its target, when it is merged for this reason."""
    return [merged.name] if reason == Reason.ATTRIBUTE else merged.fields


def first_bringer(row: Use | Evidence, source: Function, notes: MergeNotes) -> int:
    """The id of the function that first had the row: the source, or one merged into it."""
    if row.came_from_id and row.came_from_id in notes.sources:
        return row.came_from_id
    return source.pk
