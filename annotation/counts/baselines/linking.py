"""Keeps a project's rows linked to its baseline, and in step with what that says of them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from annotation.batches import batches, update_columns
from annotation.counts.baselines.matching import propose_links
from annotation.counts.baselines.models import BaselineEntry
from annotation.counts.baselines.reading import BaselineView, KnownFunction, baseline_for
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import in_batches, one_batch, project_of
from annotation.projects.models import Project
from annotation.projects.requests import has_verdicts, request_redraft
from annotation.review.functions.journal import Journal
from annotation.review.functions.listed import claim_of
from annotation.review.functions.models import Function
from annotation.review.models import ListEntry
from counting.functions import Change

Columns = dict[str, Any]
SIZE_COLUMNS = ("complexity", "dets", "refs")
LINK_COLUMNS = ("baseline_id", "dets_before", "refs_before")
FOLLOWING_COLUMNS = (*LINK_COLUMNS, "change", "kind", *SIZE_COLUMNS)
# A row has one of these unless someone has said that the project changes or deletes its function.
DEFAULT_CHANGES = (Change.ADDED, Change.UNCHANGED)


def link_functions(
    project: Project, function_ids: Sequence[int], journal: Journal | None = None
) -> None:
    """Links and updates these rows. Its caller holds the project's lock.

    With a journal, that is a part of the step, and is undone with it.
    """
    changes = changes_for(baseline_for(project), read_rows(function_ids))
    if journal:
        for row, columns in changes.items():
            journal.update([row], **columns)
        return
    values = {}
    for row, columns in changes.items():
        values[row.pk] = [columns.get(name, getattr(row, name)) for name in FOLLOWING_COLUMNS]
    update_columns(Function, FOLLOWING_COLUMNS, values)


def link_again(run: Run) -> None:
    """Links all of a project's rows again, after its baseline or its application has changed."""
    project = project_of(run)
    view = baseline_for(project)
    stale: list[int] = []
    # The rows of the count have the first choice.
    counted = set(project.functions.counted().values_list("pk", flat=True))
    others = set(project.functions.values_list("pk", flat=True)) - counted
    for ids in batches([*sorted(counted), *sorted(others)]):
        stale += [row.pk for row in changes_for(view, read_rows(ids))]
    in_batches(run, stale, lambda ids: link_functions(project, ids))
    with one_batch(run):
        run.finish()
        # Until the first verdict, the early size follows what the baseline has.
        if stale and not has_verdicts(project):
            request_redraft(project)


def read_rows(function_ids: Iterable[int]) -> list[Function]:
    rows: list[Function] = []
    for ids in batches(function_ids):
        rows += Function.objects.filter(pk__in=ids).order_by("pk")
    return rows


def changes_for(view: BaselineView, rows: Sequence[Function]) -> dict[Function, Columns]:
    """Gives the columns that differ from what they should be, for each row that has any."""
    links = view.linked_to(rows)
    unlinked = [row for row in rows if row.pk not in links and may_be_linked(row)]
    links |= propose_links(view, without_delivered(unlinked))
    entries = claiming_entries([row for row in rows if row.baseline_id and row.pk not in links])
    changes = {}
    for row in rows:
        if row.pk in links:
            columns = linked_columns(row, links[row.pk])
        elif row.baseline_id:
            columns = unlinked_columns(row, entries.get(row.pk))
        else:
            continue
        differing = {name: value for name, value in columns.items() if getattr(row, name) != value}
        if differing:
            changes[row] = differing
    return changes


def may_be_linked(row: Function) -> bool:
    return row.change != Change.CONVERSION and row.target_id is None


def without_delivered(rows: Sequence[Function]) -> list[Function]:
    """Leaves out the rows that the project has signed as its own, whatever later projects add."""
    delivered: set[int] = set()
    for ids in batches(row.pk for row in rows):
        entries = BaselineEntry.objects.filter(source__in=ids, layer__place__isnull=False)
        delivered.update(entries.values_list("source", flat=True))
    return [row for row in rows if row.pk not in delivered]


def claiming_entries(rows: Sequence[Function]) -> dict[int, ListEntry]:
    """Gives the first line of a developer's sheet that claims each row, by the row's id."""
    first_entries: dict[int, ListEntry] = {}
    for ids in batches(row.pk for row in rows):
        entries = ListEntry.objects.filter(function__in=ids, is_replaced=False, claim__isnull=False)
        for entry in entries:
            assert entry.function_id
            first_entries.setdefault(entry.function_id, entry)
    return first_entries


def linked_columns(row: Function, known: KnownFunction) -> Columns:
    """Gives the columns of a row that is this function of the baseline.

    The row is as the baseline has it, but for what an expert or a developer's sheet has said.
    """
    link = {"baseline_id": known.function_id, "dets_before": known.dets, "refs_before": known.refs}
    sizes = {name: getattr(known, name) for name in SIZE_COLUMNS}
    if row.change in DEFAULT_CHANGES and "change" not in row.proposed:
        unchanged = {"change": Change.UNCHANGED.value, "kind": known.kind, **sizes}
        return link | without_experts_edits(row, unchanged)

    columns: Columns = {}
    if not row.is_listed:
        columns["kind"] = known.kind
    if row.dets is None and row.refs is None and not row.complexity:
        columns |= sizes
    elif row.baseline_id and not row.is_listed:
        # What it took from the baseline goes on following that.
        if row.dets == row.dets_before:
            columns["dets"] = known.dets
        if row.refs == row.refs_before:
            columns["refs"] = known.refs
    return link | without_experts_edits(row, columns)


def unlinked_columns(row: Function, entry: ListEntry | None) -> Columns:
    """Gives the columns of a row that loses its link.

    A row that was unchanged is new again, as its developer's `entry` or its draft had it.
    """
    no_link = dict.fromkeys(LINK_COLUMNS)
    if row.change != Change.UNCHANGED or "change" in row.proposed:
        return no_link
    columns: Columns = {
        "change": Change.ADDED.value,
        "kind": row.drafted_kind or row.kind,
        "complexity": "",
        "dets": None,
        "refs": None,
    }
    if entry:
        claim = claim_of(entry)
        columns |= {"kind": claim.kind.value, "dets": claim.dets, "refs": claim.refs}
        if claim.complexity:
            columns["complexity"] = claim.complexity.value
    return no_link | without_experts_edits(row, columns)


def without_experts_edits(row: Function, columns: Mapping[str, Any]) -> Columns:
    """Leaves out what an expert has set, and sizes that follow the row's own lists."""
    fixed = set(row.proposed)
    if row.dets_are_listed:
        fixed.add("dets")
    if row.refs_are_listed:
        fixed.add("refs")
    return {name: value for name, value in columns.items() if name not in fixed}
