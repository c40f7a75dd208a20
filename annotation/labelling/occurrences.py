"""Labelling or rejecting a name everywhere in a project, as one step that can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.store import Labels, as_spans, read_labels
from annotation.documents.models import Requirement, RequirementQuerySet
from annotation.documents.names import find_names, locate_names
from annotation.errors import Conflict
from annotation.jobs.models import Job
from annotation.jobs.queries import unfinished_jobs
from annotation.jobs.running import Run
from annotation.labelling.models import BulkAction, BulkEdit, UndoStep
from annotation.labelling.services import apply_labels, take_back
from annotation.projects.access import begin_work, require_role
from annotation.projects.jobs.batching import do_or_enqueue, in_batches, one_batch, project_of
from annotation.projects.jobs.services import why_busy
from annotation.projects.models import Project, Role
from extraction.records import Span
from extraction.text.matching import without_overlaps

ACTIONS = {"label": Action.LABEL_ALL, "reject": Action.REJECT_ALL}
JOB_KINDS = ("everywhere", "undo-everywhere")


@dataclass(frozen=True)
class PlannedChange:
    requirement: Requirement
    spans: tuple[Span, ...]
    before: Labels
    after: Labels


def labelled(labels: Labels, found: Sequence[Span]) -> Labels:
    spans = without_overlaps([*labels.spans, *found])
    return replace(labels, spans=spans, dismissed=as_spans(set(labels.dismissed) - set(spans)))


def rejected(labels: Labels, found: Sequence[Span]) -> Labels:
    removed = set(labels.spans) & set(found)
    # A finished row shows no suggestions, so only a label that it loses needs dismissing.
    dismissed = {*labels.dismissed, *(removed if labels.done else found)}
    return replace(
        labels, spans=as_spans(set(labels.spans) - removed), dismissed=as_spans(dismissed)
    )


def preview_changes(
    expert: User, project: Project, *, name: str, action: str
) -> list[PlannedChange]:
    require_role(expert, project, Role.EXPERT)
    return planned_changes(project.requirements.all(), name=name, action=action)


def changeable(rows: RequirementQuerySet) -> RequirementQuerySet:
    return rows.current().filter(is_double=False)


def planned_changes(rows: RequirementQuerySet, *, name: str, action: str) -> list[PlannedChange]:
    changes = []
    for batch in batches(find_names(changeable(rows), [name])):
        existing = read_labels(row for row, _found in batch)
        for row, found in batch:
            before = existing[row.pk]
            if action == BulkAction.LABEL:
                after = labelled(before, found)
            else:
                after = rejected(before, found)
            if after != before:
                affected = set(before.spans) ^ set(after.spans)
                affected |= set(after.dismissed) - set(before.dismissed)
                changes.append(PlannedChange(row, as_spans(affected), before, after))
    return changes


@transaction.atomic
def change_occurrences(
    *, expert: User, project: Project, name: str, action: str, skip: Sequence[int] = ()
) -> BulkEdit:
    """Labels or rejects a name everywhere.

    It finishes no row: one name says nothing of a row's other DFs.
    """
    begin_work(expert, project, Role.EXPERT)
    edit = project.bulk_edits.create(by=expert, action=action, name=name, skip=list(skip))
    record(ACTIONS[action], by=expert, project=project, subject=name)
    edit.job = do_or_enqueue("everywhere", edit.pk, project=project)
    return edit


def change(run: Run) -> None:
    """The job that changes every occurrence."""
    project = project_of(run)
    edit = project.bulk_edits.select_related("by").get(pk=run.job.subject)
    passed = {*edit.skip, *edit.steps.values_list("requirement", flat=True)}
    found = locate_names(changeable(project.requirements.all()), [edit.name])

    def write(ids: Sequence[int]) -> None:
        rows = Requirement.objects.filter(pk__in=ids)
        planned = planned_changes(rows, name=edit.name, action=edit.action)
        changes = {each.requirement: (each.before, each.after) for each in planned}
        apply_labels(project, changes, author=edit.by, edit=edit)

    in_batches(run, [pk for pk in found if pk not in passed], write)


def edits_of_names(project: Project) -> QuerySet[BulkEdit]:
    return project.bulk_edits.exclude(action=BulkAction.CLOSE)


def last_edit_of(expert: User, project: Project) -> BulkEdit | None:
    """The expert's latest change to every occurrence that changed a row."""
    has_steps = Exists(UndoStep.objects.filter(edit=OuterRef("pk")))
    return edits_of_names(project).filter(has_steps, by=expert).order_by("pk").last()


def edit_to_undo_next(expert: User, project: Project) -> BulkEdit | None:
    """Gives the expert's latest change to every occurrence, unless they saved a row since."""
    edit = last_edit_of(expert, project)
    if edit is None:
        return None
    last_step = edit.steps.order_by("-pk").values("pk")[:1]
    later = UndoStep.objects.filter(pk__gt=last_step, by=expert, requirement__project=project)
    return None if later.exists() else edit


@transaction.atomic
def undo_change(*, expert: User, project: Project, edit_id: int) -> Job | None:
    """Takes back what the edit did and no more, so that later work on the same rows stays."""
    begin_work(expert, project, Role.EXPERT)
    edit = get_object_or_404(edits_of_names(project), pk=edit_id)
    if unfinished_jobs(kind__in=JOB_KINDS, subject=edit.pk).exists():
        raise Conflict(why_busy(project))
    record(Action.UNDO_ALL, by=expert, project=project, subject=edit.name)
    return do_or_enqueue("undo-everywhere", edit.pk, project=project, size=edit.steps.count())


def undo(run: Run) -> None:
    """The job that undoes a change to every occurrence."""
    project = project_of(run)
    edit = project.bulk_edits.get(pk=run.job.subject)

    def write(ids: Sequence[int]) -> None:
        # Undoing an import may have removed rows meanwhile.
        if steps := list(UndoStep.objects.filter(pk__in=ids)):
            take_back(project, steps)

    in_batches(run, list(edit.steps.values_list("pk", flat=True)), write)
    with one_batch(run):
        edit.delete()
        run.finish()
