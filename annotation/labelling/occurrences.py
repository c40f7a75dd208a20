"""Labelling or rejecting a name everywhere in a project, as one step that can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.shortcuts import get_object_or_404

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.store import Labels, as_spans, read_labels
from annotation.documents.models import Requirement
from annotation.documents.names import find_names
from annotation.labelling.models import BulkEdit
from annotation.labelling.services import apply_labels
from annotation.projects.access import begin_work, require_role
from annotation.projects.models import Project, Role
from extraction.records import Span
from extraction.text.matching import without_overlaps

ACTIONS = {"label": Action.LABEL_ALL, "reject": Action.REJECT_ALL}


@dataclass(frozen=True)
class Change:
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


def preview_changes(expert: User, project: Project, *, name: str, action: str) -> list[Change]:
    require_role(expert, project, Role.EXPERT)
    changes = []
    for batch in batches(
        find_names(project.requirements.current().filter(is_double=False), [name])
    ):
        existing = read_labels(row for row, _found in batch)
        for row, found in batch:
            before = existing[row.pk]
            after = (labelled if action == "label" else rejected)(before, found)
            if after != before:
                affected = (set(before.spans) ^ set(after.spans)) | (
                    set(after.dismissed) - set(before.dismissed)
                )
                changes.append(Change(row, as_spans(affected), before, after))
    return changes


@transaction.atomic
def change_occurrences(
    *, expert: User, project: Project, name: str, action: str, skip: Sequence[int] = ()
) -> BulkEdit:
    """It finishes no row: one name says nothing of a row's other DFs."""
    begin_work(expert, project, Role.EXPERT)
    skipped = set(skip)
    planned = preview_changes(expert, project, name=name, action=action)
    changes = [change for change in planned if change.requirement.pk not in skipped]
    for batch in batches(changes):
        apply_labels(project, {change.requirement: change.after for change in batch}, author=expert)
    record(ACTIONS[action], by=expert, project=project, subject=name)
    journal = {
        change.requirement.pk: [
            change.before.done,
            *differences(change.before.spans, change.after.spans),
            *differences(change.before.dismissed, change.after.dismissed),
        ]
        for change in changes
    }
    return project.bulk_edits.create(by=expert, name=name, changes=journal)


def differences(
    before: Sequence[Span], after: Sequence[Span]
) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    return as_spans(set(after) - set(before)), as_spans(set(before) - set(after))


@transaction.atomic
def undo_change(*, expert: User, project: Project, edit_id: int) -> None:
    """Takes back what the edit did and no more, so that later work on the same rows stays."""
    begin_work(expert, project, Role.EXPERT)
    edit = get_object_or_404(project.bulk_edits, pk=edit_id)
    for ids in batches(edit.changes):
        rows = list(
            project.requirements.in_any_scope().filter(pk__in=ids).select_related("suggestions")
        )
        existing, edits = read_labels(rows), {}
        for row in rows:
            labels = existing[row.pk]
            was_done, *changes = edit.changes[str(row.pk)]
            if labels.done and not was_done:
                continue  # An expert has since approved the row as it is.
            added, removed, dismissed, restored = map(as_spans, changes)
            edits[row] = replace(
                labels,
                spans=without_overlaps([*(set(labels.spans) - set(added)), *removed]),
                dismissed=as_spans(set(labels.dismissed) - set(dismissed) | set(restored)),
            )
        apply_labels(project, edits, author=expert)
    record(Action.UNDO_ALL, by=expert, project=project, subject=edit.name)
    edit.delete()
