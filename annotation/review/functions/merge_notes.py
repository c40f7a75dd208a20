"""What a merged row remembers of its merge, and the chain of rows that its contents went through.

If A is merged into B and then B into C, both point at C. Only B's notes tell that A came by way
of B.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Evidence, Function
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

    @classmethod
    def of(cls, merged: Function) -> "MergeNotes":
        """They are empty for a merge that a release before 0.4 stored."""
        return cls(**(merged.merge_notes or {}))


class MergeLink(NamedTuple):
    """One merge in a chain: `source` went straight into `host`."""

    source: Function
    host: Function
    held: list[Function]
    """The rows that stay within the host. The source may be one."""
    givers: list[Function]
    """Those of the held rows that went straight into the host."""


def links_from(leaver: Function, target: Function, staying: Sequence[Function]) -> list[MergeLink]:
    """Gives the merges that took a row to its target, starting with its own."""
    carriers = [row for row in staying if leaver.pk in MergeNotes.of(row).sources]
    # Each holds the one before it, and so more rows.
    carriers.sort(key=lambda row: len(MergeNotes.of(row).sources))
    links = []
    for source, host in pairwise([leaver, *carriers, target]):
        held = list(staying) if host is target else rows_held_by(host, staying)
        links.append(MergeLink(source, host, held, outermost(held)))
    return links


def outermost(rows: Sequence[Function]) -> list[Function]:
    """Picks the rows that are not within one of the others."""
    deeper = set()
    for row in rows:
        deeper.update(MergeNotes.of(row).sources)
    return [row for row in rows if row.pk not in deeper]


def rows_held_by(merged: Function, rows: Sequence[Function]) -> list[Function]:
    """Picks the rows that had been merged into a row when that was merged in its turn."""
    sources = MergeNotes.of(merged).sources
    return [row for row in rows if row.pk in sources]


def ids_within(function: Function) -> list[int]:
    """Gives the ids of a row and of all that were merged into it, directly or not."""
    if function.target_id:
        return [function.pk, *MergeNotes.of(function).sources]
    return [function.pk, *(source.pk for source in function.sources.all())]


def change_notes(journal: Journal, merged: Function, **changes: Any) -> None:
    notes = replace(MergeNotes.of(merged), **changes)
    journal.update([merged], merge_notes=asdict(notes))


def fields_given_by(merged: Function, reason: str) -> list[str]:
    """The fields that a row gives its target, when it is merged for this reason."""
    return [merged.name] if reason == Reason.ATTRIBUTE else merged.fields


def first_bringer(evidence: Evidence, source: Function, notes: MergeNotes) -> int:
    """The id of the function that first had the evidence: the source, or one merged into it."""
    if evidence.came_from_id and evidence.came_from_id in notes.sources:
        return evidence.came_from_id
    return source.pk
