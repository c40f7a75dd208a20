"""Which rows two experts label, blind."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, When
from django.db.models.lookups import LessThan

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.documents.labels.models import Annotation
from annotation.documents.labels.store import read_labels
from annotation.documents.models import State
from annotation.labelling.services import apply_labels
from annotation.projects.access import lock_open, require_role
from annotation.projects.models import Project, Role


@transaction.atomic
def set_double_share(*, expert: User, project: Project, share: int) -> None:
    """`share` is in per cent."""
    require_role(expert, project, Role.EXPERT)
    if share == project.double_share:
        return
    lock_open(project)
    project.double_share = share
    project.save(update_fields=["double_share"])
    choose_double_rows(project)
    if not share:
        end_double_labelling(project)
    record(Action.SETTINGS, by=expert, project=project)


def choose_double_rows(project: Project) -> None:
    """Spreads the project's share evenly over the rows that nobody has begun."""
    begun = Annotation.objects.filter(requirement=OuterRef("pk"))
    rows = project.requirements.current().filter(~Exists(begun), state=State.OPEN)
    share = project.double_share
    rows.update(
        is_double=Case(When(LessThan(F("position") * share % 100, share), then=True), default=False)
    )


def end_double_labelling(project: Project) -> None:
    """A lone opinion becomes its row's labels, so that no work is lost."""
    lone = Annotation.objects.filter(
        requirement__project=project, requirement__is_double=True, is_blind=True
    )
    for opinion in lone.select_related("requirement", "author").order_by("is_done"):
        row = opinion.requirement
        given, shared = (
            read_labels([row], opinion_of=opinion.author)[row.pk],
            read_labels([row])[row.pk],
        )
        apply_labels(
            project,
            {row: replace(shared, spans=given.spans, done=given.done)},
            author=opinion.author,
        )
    project.requirements.filter(is_double=True).update(is_double=False)
