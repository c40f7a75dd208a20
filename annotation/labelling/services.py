from collections.abc import Mapping, Sequence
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
from annotation.labelling.opinions import read_opinions
from annotation.labelling.spans import checked_spans
from annotation.labelling.store import store_shared
from annotation.projects.access import begin_work
from annotation.projects.models import Project, Role

Pairs = Sequence[Sequence[int]]


def apply_labels(project: Project, edits: Mapping[Requirement, Labels], *, author: User) -> None:
    """Writes shared annotations and brings the review in line.

    The caller holds the project's lock.
    """
    store_shared(project, edits, author=author)
    by_id = {row.pk: labels for row, labels in edits.items()}
    spans_changed.send(Requirement, project=project, rows=edits, labels=by_id)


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
    """`revision` and `blind` say which annotation the expert started from; if it has moved on,
    nothing is saved.
    """
    begin_work(expert, project, Role.EXPERT)
    row = get_requirement(project, requirement_id)
    before = read_labels([row], opinion_of=expert if row.is_double else None)[row.pk]
    if (revision, blind) != (before.revision, row.is_double):
        raise Conflict(_("This requirement was changed elsewhere since you opened it."))
    after = replace(
        before, spans=checked_spans(row.text, spans), dismissed=as_spans(dismissed), done=done
    )
    if after == before:
        return row, before

    if blind:
        save_opinion(project, row, after, expert)
    else:
        apply_labels(project, {row: after}, author=expert)
    record_labelling(expert, row, before, after, names_hidden=blind)
    return row, replace(after, revision=after.revision + 1)


def record_labelling(
    expert: User, row: Requirement, before: Labels, after: Labels, *, names_hidden: bool = False
) -> None:
    removed, added = set(before.spans) - set(after.spans), set(after.spans) - set(before.spans)
    record(
        Action.FINISH if after.done and not before.done else Action.LABEL,
        by=expert,
        project_id=row.project_id,
        requirement=row,
        subject=row.title,
        before=[] if names_hidden else [span.of(row.text) for span in sorted(removed)],
        after=[] if names_hidden else [span.of(row.text) for span in sorted(added)],
    )


def save_opinion(project: Project, row: Requirement, labels: Labels, expert: User) -> None:
    """The second finished opinion ends the blind round: the two agree, or the row is in dispute."""
    write_labels({row.pk: labels}, author=expert, blind=True)
    row.is_touched = True
    row.holds.update_or_create(
        project=project, user=expert, defaults={"until": None, "is_served": labels.done}
    )
    opinions = [opinion.spans for opinion in read_opinions([row])[row.pk]]
    if len(opinions) > 1:
        row.is_double, row.state = False, State.DISPUTED
        row.holds.all().delete()
    row.save(update_fields=["is_touched", "is_double", "state"])
    if len(opinions) > 1 and len(set(opinions)) == 1:
        agreed = replace(read_labels([row])[row.pk], spans=labels.spans, done=True)
        apply_labels(project, {row: agreed}, author=expert)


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
    apply_labels(project, {row: after}, author=expert)
    record_labelling(expert, row, before, after)
