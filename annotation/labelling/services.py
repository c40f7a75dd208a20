from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.documents.labels.store import Labels, as_spans, read_labels, write_labels
from annotation.documents.models import Requirement, State
from annotation.documents.queries import get_requirement
from annotation.documents.signals import spans_changed
from annotation.errors import Conflict, Refused
from annotation.labelling.models import BulkEdit, UndoStep
from annotation.labelling.opinions import read_opinions
from annotation.labelling.spans import checked_spans
from annotation.labelling.store import Changes, store_shared
from annotation.labelling.undoing import keep_steps, own_steps_back_to, undo_steps
from annotation.projects.access import begin_work
from annotation.projects.models import Project, Role

Pairs = Sequence[Sequence[int]]


def apply_labels(
    project: Project, changes: Changes, *, author: User, edit: BulkEdit | None = None
) -> None:
    """Writes shared annotations and brings the review in line.

    The caller holds the project's lock.
    """
    store_shared(project, changes, author=author, edit=edit)
    by_id = {row.pk: after for row, (_before, after) in changes.items()}
    spans_changed.send(Requirement, project=project, rows=changes, labels=by_id)


def take_back(project: Project, steps: Sequence[UndoStep]) -> None:
    """Undoes steps and brings the review in line. The caller holds the project's lock."""
    rows = undo_steps(project, steps)
    spans_changed.send(Requirement, project=project, rows=rows, labels=read_labels(rows))


@transaction.atomic
def save_annotation(
    *,
    expert: User,
    project: Project,
    requirement_id: int,
    revision: int,
    spans: Pairs,
    dismissed: Pairs = (),
    done: bool = False,
    blind: bool = False,
) -> tuple[Requirement, Labels]:
    """Saves the labels of one row, or raises `Conflict` if they have changed meanwhile.

    `revision` and `blind` say which annotation the expert started from. Saving what the expert's
    own last saves replaced undoes those, with all that they changed.
    """
    begin_work(expert, project, Role.EXPERT)
    row = get_requirement(project, requirement_id)
    author = expert if blind else None
    before = read_labels([row] if row.is_touched else [], opinion_of=author)[row.pk].on(row)
    after = replace(
        before, spans=checked_spans(row.text, spans), dismissed=as_spans(dismissed), done=done
    )
    steps = own_steps_back_to(row, after, expert, blind=blind) if before.pk else []
    is_latest = revision == before.revision or (revision == 0 and not before.pk)
    # The opinion that ended a blind round can still be undone.
    if not is_latest or (blind != row.is_double and not (blind and steps)):
        raise Conflict(_("This requirement was changed elsewhere since you opened it."))
    if after == before:
        return row, before

    record_labelling(expert, row, before, after, names_hidden=blind)
    if steps:
        for step in steps:
            take_back(project, [step])
        row.refresh_from_db()
        return row, read_labels([row], opinion_of=author)[row.pk].on(row)
    if blind:
        save_opinion(project, row, before, after, expert)
    else:
        apply_labels(project, {row: (before, after)}, author=expert)
    return row, replace(after, revision=after.revision + 1)


def record_labelling(
    expert: User, row: Requirement, before: Labels, after: Labels, *, names_hidden: bool = False
) -> None:
    removed = set(before.spans) - set(after.spans)
    added = set(after.spans) - set(before.spans)
    if names_hidden:
        removed = added = set()
    record(
        Action.FINISH if after.done and not before.done else Action.LABEL,
        by=expert,
        project_id=row.project_id,
        requirement=row,
        subject=row.title,
        before=[span.of(row.text) for span in sorted(removed)],
        after=[span.of(row.text) for span in sorted(added)],
    )


def save_opinion(
    project: Project, row: Requirement, before: Labels, after: Labels, expert: User
) -> None:
    """Saves a blind opinion. A second finished one ends the round, agreed or in dispute."""
    keep_steps({row: (before, after)}, by=expert, blind=True)
    write_labels({row.pk: after}, author=expert, blind=True)
    row.is_touched = True
    row.holds.update_or_create(
        project=project, user=expert, defaults={"until": None, "is_served": after.done}
    )
    opinions = [opinion.spans for opinion in read_opinions([row])[row.pk]]
    if len(opinions) > 1:
        row.is_double = False
        row.holds.all().delete()
    if len(set(opinions)) > 1:
        row.state = State.DISPUTED
    row.save(update_fields=["is_touched", "is_double", "state"])
    if len(opinions) > 1 and len(set(opinions)) == 1:
        shared = read_labels([row])[row.pk]
        agreed = replace(shared, spans=after.spans, done=True)
        apply_labels(project, {row: (shared, agreed)}, author=expert)


@transaction.atomic
def settle(*, expert: User, project: Project, requirement_id: int, opinion_of: str) -> None:
    """Ends a dispute in favour of one opinion. To end it any other way, label the row as usual."""
    begin_work(expert, project, Role.EXPERT)
    row = get_requirement(project, requirement_id)
    if row.state != State.DISPUTED:
        raise Conflict(_("This requirement is not in dispute."))
    opinions = {opinion.author: opinion.spans for opinion in read_opinions([row])[row.pk]}
    if opinion_of not in opinions:
        raise Refused(_("That person did not label this requirement."))
    before = read_labels([row])[row.pk]
    after = replace(before, spans=opinions[opinion_of], done=True)
    apply_labels(project, {row: (before, after)}, author=expert)
    record_labelling(expert, row, before, after)
