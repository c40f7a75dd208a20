"""Keeps what each write of labels replaces, and puts it back.

Callers hold the project's lock, and tell the review of the rows that changed.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone

from annotation.accounts.models import User
from annotation.batches import update_columns
from annotation.documents.labels.models import Annotation
from annotation.documents.labels.store import Labels, as_spans, read_labels, write_as_given
from annotation.documents.models import Requirement, State
from annotation.labelling.models import BulkEdit, Hold, UndoStep
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_redraft, request_retrain
from extraction.text.matching import without_overlaps

ROW_FIELDS = ["state", "finished_by_id", "is_touched", "is_double"]
KEEP_SINGLE_STEPS = timedelta(days=7)


def content_of(labels: Labels) -> list[Any]:
    spans = [list(span) for span in labels.spans]
    dismissed = [list(span) for span in labels.dismissed]
    return [spans, dismissed, labels.done]


def as_labels(content: Sequence[Any]) -> Labels:
    spans, dismissed, done = content
    return Labels(as_spans(spans), as_spans(dismissed), done)


def keep_steps(
    changes: Mapping[Requirement, tuple[Labels, Labels]],
    *,
    by: User,
    edit: BulkEdit | None = None,
    blind: bool = False,
) -> None:
    """Stores what it takes to undo these changes. Call it before they are written."""
    # Only finishing a row and giving an opinion change who holds it.
    holds = holds_of([row.pk for row, (_before, after) in changes.items() if blind or after.done])
    steps = []
    for row, (before, after) in changes.items():
        kept = {
            "row": {name: getattr(row, name) for name in ROW_FIELDS},
            "author": before.author_id,
            "saved_at": before.saved_at and before.saved_at.isoformat(),
            "holds": holds[row.pk],
        }
        step = UndoStep(requirement_id=row.pk, edit=edit, by=by, is_blind=blind, kept=kept)
        step.before = content_of(before)
        step.after = content_of(after)
        steps.append(step)
    UndoStep.objects.bulk_create(steps)


def holds_of(row_ids: Collection[int]) -> dict[int, list[dict[str, Any]]]:
    holds = defaultdict(list)
    for hold in Hold.objects.filter(requirement__in=row_ids):
        until = hold.until and hold.until.isoformat()
        kept = {"user_id": hold.user_id, "until": until, "is_served": hold.is_served}
        holds[hold.requirement_id].append(kept)
    return holds


def own_steps_back_to(
    row: Requirement, wanted: Labels, expert: User, *, blind: bool
) -> list[UndoStep]:
    """The expert's last saves of the row, latest first, if undoing them gives these labels."""
    steps = []
    for step in row.undo_steps.order_by("-pk"):
        if step.by_id != expert.pk or step.edit_id or (step.is_blind and not blind):
            break
        steps.append(step)
        if step.is_blind == blind and step.before == content_of(wanted):
            return steps
    return []


def undo_steps(project: Project, steps: Sequence[UndoStep]) -> list[Requirement]:
    """Takes back steps of one person and one kind, on different rows, and returns those rows.

    A row that nobody has changed since is exactly as it was. Any other keeps the later work.
    """
    row_ids = [step.requirement_id for step in steps]
    rows = Requirement.objects.select_related("suggestions").in_bulk(row_ids)
    is_blind = steps[0].is_blind
    present = read_labels(rows.values(), opinion_of=steps[0].by if is_blind else None)
    of_rows = UndoStep.objects.filter(requirement__in=row_ids).values("requirement")
    latest = set(of_rows.annotate(last=Max("pk")).values_list("last", flat=True))
    languages = {row.language for row in rows.values() if row.state == State.DONE}

    written = {}
    removed = []
    whole = []
    for step in steps:
        row = rows[step.requirement_id]
        labels = present[row.pk]
        if not labels.pk:
            continue
        if step.kept and step.pk in latest and step.after == content_of(labels):
            whole.append(step)
            if step.kept["author"]:
                written[row.pk] = as_before(step, labels)
            else:
                removed.append(labels.pk)
                row.undone_revision = max(row.undone_revision, labels.revision + 1)
        elif as_labels(step.after).done or not labels.done:
            # Otherwise an expert has since approved the row as it is.
            written[row.pk] = without_change(step, labels)
            follow_unfinishing(row, written[row.pk])

    write_as_given(written, blind=is_blind)
    Annotation.objects.filter(pk__in=removed).delete()
    restore_rows(project, whole, rows)
    restore_holds(project, whole)
    UndoStep.objects.filter(pk__in=[step.pk for step in steps]).delete()
    if project.trains:
        languages |= {row.language for row in rows.values() if row.state == State.DONE}
        request_retrain(languages)
    request_redraft(project)
    return list(rows.values())


def as_before(step: UndoStep, labels: Labels) -> Labels:
    assert step.kept
    return replace(
        as_labels(step.before),
        pk=labels.pk,
        revision=labels.revision,
        author_id=step.kept["author"],
        saved_at=datetime.fromisoformat(step.kept["saved_at"]),
    )


def without_change(step: UndoStep, labels: Labels) -> Labels:
    """The labels less what the step added, with what it removed. They keep their author."""
    before = as_labels(step.before)
    after = as_labels(step.after)
    added = set(after.spans) - set(before.spans)
    removed = set(before.spans) - set(after.spans)
    dismissed = set(labels.dismissed) - (set(after.dismissed) - set(before.dismissed))
    dismissed |= set(before.dismissed) - set(after.dismissed)
    return replace(
        labels,
        spans=without_overlaps([*(set(labels.spans) - added), *removed]),
        dismissed=as_spans(dismissed),
        done=labels.done and before.done,
    )


def follow_unfinishing(row: Requirement, labels: Labels) -> None:
    if row.state == State.DONE and not labels.done:
        row.state = State.OPEN
        row.finished_by = None


def restore_rows(
    project: Project, steps: Sequence[UndoStep], rows: Mapping[int, Requirement]
) -> None:
    """Gives the steps' rows the state that they had, and stores all the rows."""
    judged = judged_since(steps)
    for step in steps:
        assert step.kept
        row = rows[step.requirement_id]
        for name, value in step.kept["row"].items():
            setattr(row, name, value)
        row.is_touched |= row.pk in judged
        row.is_double &= project.double_share > 0
    fields = [*ROW_FIELDS, "undone_revision"]
    values = {}
    for pk, row in rows.items():
        values[pk] = [getattr(row, name) for name in fields]
    update_columns(Requirement, fields, values)


def judged_since(steps: Sequence[UndoStep]) -> set[int]:
    """The rows with a name that someone has judged after the steps, or decided on."""
    if not steps:
        return set()
    since = min(step.at for step in steps)
    later = Q(mentions__name__file__judged_at__gt=since)
    later |= Q(mentions__name__file__decided_at__gt=since)
    later |= Q(mentions__name__placed_in__at__gt=since)
    rows = Requirement.objects.filter(later, pk__in=[step.requirement_id for step in steps])
    return set(rows.values_list("pk", flat=True))


def restore_holds(project: Project, steps: Sequence[UndoStep]) -> None:
    experts = set(project.memberships.filter(role=Role.EXPERT).values_list("user", flat=True))
    holds = []
    for step in steps:
        assert step.kept
        if step.is_blind:
            Hold.objects.filter(requirement=step.requirement_id, user=step.by_id).delete()
        for kept in step.kept["holds"]:
            if kept["is_served"] or kept["user_id"] in experts:
                holds.append(Hold(project=project, requirement_id=step.requirement_id, **kept))
    Hold.objects.bulk_create(holds, ignore_conflicts=True)


def forget_old_steps() -> None:
    """Deletes old single steps. They are undone from the page that made them, long closed."""
    UndoStep.objects.filter(edit=None, at__lt=timezone.now() - KEEP_SINGLE_STEPS).delete()
