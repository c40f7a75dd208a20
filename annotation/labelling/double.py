"""Which rows two experts label, blind."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.db.models.lookups import LessThan

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.models import Annotation
from annotation.documents.labels.store import read_labels
from annotation.documents.models import Requirement, State
from annotation.labelling.models import UndoStep
from annotation.labelling.services import apply_labels
from annotation.projects.access import lock_open, require_role
from annotation.projects.models import Project, Role


@transaction.atomic
def set_double_share(*, expert: User, project: Project, share: int) -> None:
    """Sets the share of rows, in per cent, that two experts label."""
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
    is_chosen = LessThan(F("position") * share % 100, share)
    rows.filter(is_chosen, is_double=False).update(is_double=True)
    rows.filter(is_double=True).exclude(is_chosen).update(is_double=False)


def end_double_labelling(project: Project) -> None:
    """Makes each lone opinion its row's labels, so that no work is lost."""
    lone = Annotation.objects.filter(
        requirement__project=project, requirement__is_double=True, is_blind=True
    )
    # A finished opinion is written last, so it outranks one that was only begun.
    for is_done in (False, True):
        opinions = lone.filter(is_done=is_done)
        for author in User.objects.filter(pk__in=opinions.values("author")):
            begun = opinions.filter(author=author).values("requirement")
            rows = project.requirements.filter(pk__in=begun).select_related("suggestions")
            for batch in batches(list(rows)):
                adopt_opinions(project, batch, author)
    project.requirements.filter(is_double=True).update(is_double=False)
    UndoStep.objects.filter(requirement__project=project, is_blind=True).delete()


def adopt_opinions(project: Project, rows: list[Requirement], author: User) -> None:
    given = read_labels(rows, opinion_of=author)
    shared = read_labels(rows)
    changes = {}
    for row in rows:
        adopted = replace(shared[row.pk], spans=given[row.pk].spans, done=given[row.pk].done)
        changes[row] = (shared[row.pk], adopted)
    apply_labels(project, changes, author=author)
