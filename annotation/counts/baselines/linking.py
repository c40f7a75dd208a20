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
from counting.functions import Change

Columns = dict[str, Any]
SIZES = ("complexity", "dets", "refs")
LINK = ("baseline_id", "dets_before", "refs_before")
FOLLOWING = (*LINK, "change", "kind", *SIZES)
# A row that says one of these has no word of its own on the baseline's function.
UNSAID = (Change.ADDED, Change.UNCHANGED)


def link_functions(
    project: Project, function_ids: Sequence[int], journal: Journal | None = None
) -> None:
    """Links and updates these rows. Its caller holds the project's lock.

    With a journal, that is a part of the step, and is undone with it.
    """
    changes = changes_for(baseline_for(project), rows_with_ids(function_ids))
    if journal:
        for row, columns in changes.items():
            journal.update([row], **columns)
        return
    values = {}
    for row, columns in changes.items():
        values[row.pk] = [columns.get(name, getattr(row, name)) for name in FOLLOWING]
    update_columns(Function, FOLLOWING, values)


def link_again(run: Run) -> None:
    """The job that follows a move of the baseline, or of the project to another application."""
    project = project_of(run)
    view = baseline_for(project)
    stale: list[int] = []
    # The rows of the count have the first choice.
    counted = set(project.functions.counted().values_list("pk", flat=True))
    others = set(project.functions.values_list("pk", flat=True)) - counted
    for ids in batches([*sorted(counted), *sorted(others)]):
        stale += [row.pk for row in changes_for(view, rows_with_ids(ids))]
    in_batches(run, stale, lambda some: link_functions(project, some))
    with one_batch(run):
        run.finish()
        # Until the first verdict, the early size follows what the baseline has.
        if stale and not has_verdicts(project):
            request_redraft(project)


def rows_with_ids(function_ids: Iterable[int]) -> list[Function]:
    rows: list[Function] = []
    for ids in batches(function_ids):
        rows += Function.objects.filter(pk__in=ids).order_by("pk")
    return rows


def changes_for(view: BaselineView, rows: Sequence[Function]) -> dict[Function, Columns]:
    """The columns that differ from what they should be, for each row that has any."""
    linked = view.with_ids({row.baseline_id for row in rows if row.baseline_id})
    free = [row for row in rows if row.baseline_id not in linked and may_be_linked(row)]
    proposed = propose_links(view, without_delivered(free))
    changes = {}
    for row in rows:
        known = linked.get(row.baseline_id or 0) or proposed.get(row.pk)
        if known:
            columns = linked_columns(row, known)
        else:
            columns = unlinked_columns(row) if row.baseline_id else {}
        if differing := {key: new for key, new in columns.items() if getattr(row, key) != new}:
            changes[row] = differing
    return changes


def may_be_linked(row: Function) -> bool:
    return row.change != Change.CONVERSION and row.target_id is None


def without_delivered(rows: Sequence[Function]) -> list[Function]:
    """What a project has signed as its own stays so, whatever later projects add."""
    delivered: set[int] = set()
    for ids in batches(row.pk for row in rows):
        entries = BaselineEntry.objects.filter(source__in=ids, layer__place__isnull=False)
        delivered.update(entries.values_list("source", flat=True))
    return [row for row in rows if row.pk not in delivered]


def linked_columns(row: Function, known: KnownFunction) -> Columns:
    """A row is as the baseline has it, but for what an expert or a developer's sheet has said."""
    link = {"baseline_id": known.function_id, "dets_before": known.dets, "refs_before": known.refs}
    sizes = {name: getattr(known, name) for name in SIZES}
    if row.change in UNSAID and "change" not in row.proposed:
        return link | unsaid(row, {"change": Change.UNCHANGED.value, "kind": known.kind, **sizes})
    columns = {} if row.is_listed else {"kind": known.kind}
    if row.dets is None and row.refs is None and not row.complexity:
        columns |= sizes
    elif row.baseline_id and not row.is_listed:
        # What it took from the baseline goes on following that.
        before = {"dets": row.dets_before, "refs": row.refs_before}
        columns |= {name: sizes[name] for name in before if getattr(row, name) == before[name]}
    return link | unsaid(row, columns)


def unlinked_columns(row: Function) -> Columns:
    """A row that was unchanged is new again, as its developer's sheet or its draft had it."""
    link = dict.fromkeys(LINK)
    if row.change != Change.UNCHANGED or "change" in row.proposed:
        return link
    columns: Columns = {"kind": row.drafted_kind or row.kind, "complexity": ""}
    columns |= {"change": Change.ADDED.value, "dets": None, "refs": None}
    if entry := row.entries.filter(is_replaced=False, claim__isnull=False).first():
        claim = claim_of(entry)
        columns |= {"kind": claim.kind.value, "dets": claim.dets, "refs": claim.refs}
        columns["complexity"] = claim.complexity.value if claim.complexity else ""
    return link | unsaid(row, columns)


def unsaid(row: Function, columns: Mapping[str, Any]) -> Columns:
    """Leaves out what an expert has set, and sizes that follow the row's own lists."""
    said = set(row.proposed)
    if row.dets_are_listed:
        said.add("dets")
    if row.refs_are_listed:
        said.add("refs")
    return {name: value for name, value in columns.items() if name not in said}
