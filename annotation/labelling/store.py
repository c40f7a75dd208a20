"""Stores shared annotations, and moves their requirements to the state that follows."""

from collections import defaultdict
from collections.abc import Mapping

from annotation.accounts.models import User
from annotation.documents.labels.store import Labels, write_labels
from annotation.documents.models import Requirement, State
from annotation.labelling.models import BulkEdit, Hold
from annotation.labelling.undoing import keep_steps
from annotation.projects.models import Project
from annotation.projects.requests import request_redraft, request_retrain

Changes = Mapping[Requirement, tuple[Labels, Labels]]
"""Each row's labels as they are, and as they are to be."""


def state_after(row: Requirement, labels: Labels) -> str:
    if labels.done:
        return State.DONE
    # A row in dispute stays so until it is finished.
    return State.OPEN if row.state == State.DONE else row.state


def store_shared(
    project: Project, changes: Changes, *, author: User, edit: BulkEdit | None = None
) -> None:
    keep_steps(changes, by=author, edit=edit)
    edits = {row: after.on(row) for row, (_before, after) in changes.items()}
    write_labels({row.pk: labels for row, labels in edits.items()}, author=author)
    to_retrain = {
        row.language for row, labels in edits.items() if labels.done or row.state == State.DONE
    }
    moved = defaultdict(list)
    for row, labels in edits.items():
        state = state_after(row, labels)
        if state != row.state or not row.is_touched:
            row.state = state
            row.is_touched = True
            moved[state].append(row.pk)
    for state, ids in moved.items():
        finished_by = author if state == State.DONE else None
        moving = Requirement.objects.filter(pk__in=ids)
        moving.update(state=state, finished_by=finished_by, is_touched=True, is_double=False)
    if State.DONE in moved:
        Hold.objects.filter(requirement__in=moved[State.DONE]).delete()
    if project.trains:
        request_retrain(to_retrain)
    if to_retrain:
        request_redraft(project)
