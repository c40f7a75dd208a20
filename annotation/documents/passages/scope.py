"""Puts sections and passages in scope or takes them out. Their labels and verdicts stay."""

from dataclasses import dataclass

from django.db import models, transaction
from django.db.models import Max, Min, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.documents.models import Import, Requirement, Section, StoredPassage
from annotation.documents.passages.queries import get_version
from annotation.documents.signals import rows_shown
from annotation.errors import Conflict, Refused
from annotation.jobs.services import enqueue
from annotation.projects.access import begin_work
from annotation.projects.models import Project, Role

LONGEST_SUBJECT = 80
Passages = models.QuerySet[StoredPassage]


class Scope(models.TextChoices):
    IN = "in"
    OUT = "out"
    # What left with a section comes in again. What was out before that stays out.
    BACK = "back"


@dataclass(frozen=True)
class ScopeChange:
    """What setting a scope did. `changed` is a number of passages."""

    changed: int
    scope: str

    @property
    def message(self) -> str:
        if not self.changed:
            return _("It has this scope already. Nothing was changed.")
        if self.scope == Scope.OUT:
            message = ngettext(
                "%(count)s passage was taken out of scope.",
                "%(count)s passages were taken out of scope.",
                self.changed,
            )
        else:
            message = ngettext(
                "%(count)s passage was put in scope.",
                "%(count)s passages were put in scope.",
                self.changed,
            )
        return message % {"count": self.changed}


@transaction.atomic
def set_scope(
    *,
    expert: User,
    project: Project,
    document_id: int,
    scope: str,
    section: int | None = None,
    passage: int | None = None,
) -> ScopeChange:
    """Marks one section with all that it holds, or one passage."""
    begin_work(expert, project, Role.EXPERT)
    version = get_version(expert, project, document_id)
    if (section is None) == (passage is None):
        raise Refused(_("Give either a section or a passage."))
    chosen = version.sections.filter(pk=section).first() if section else None
    stored = version.passages.filter(pk=passage).first() if passage else None
    if chosen:
        title = chosen.title
        changed = mark_section(chosen, scope)
        passages = chosen.passages
    elif stored:
        title = stored.text
        passages = version.passages.filter(pk=stored.pk)
        changed = mark_passages(passages, in_scope=scope != Scope.OUT)
    else:
        raise Conflict(_("This is not in the document's latest version. Load the page again."))
    if changed:
        follow_marks(version, passages)
        rows_shown.send(Requirement, project=project)
        Import.objects.filter(pk=version.pk).update(scoped_at=timezone.now())
        action = Action.SCOPE_OUT if scope == Scope.OUT else Action.SCOPE_IN
        subject = f"{version.name}: {title[:LONGEST_SUBJECT]}"
        record(action, by=expert, project=project, subject=subject)
    return ScopeChange(changed, scope)


def mark_passages(passages: Passages, *, in_scope: bool, left_with: int | None = None) -> int:
    """Sets the scope of the passages. Returns how many had the other."""
    return passages.exclude(in_scope=in_scope).update(in_scope=in_scope, left_with=left_with)


def mark_section(section: Section, scope: str) -> int:
    """Marks a section and all that it holds. Returns how many passages had the other scope."""
    if scope == Scope.OUT:
        mark = False
        changed = mark_passages(section.passages, in_scope=False, left_with=section.number)
    elif scope == Scope.IN:
        mark = True
        changed = mark_passages(section.passages, in_scope=True)
    else:
        mark = None
        changed = mark_passages(section.passages.filter(left_with=section.number), in_scope=True)
    if not changed:
        return 0
    if mark is not None:
        inner = section.version.sections.filter(number__gt=section.number, first__lte=section.last)
        inner.filter(mark=not mark).update(mark=None)
    section.mark = mark
    section.save(update_fields=["mark"])
    return changed


def follow_marks(version: Import, passages: Passages) -> None:
    """Shows or hides the requirements of these passages, and asks for the review to follow."""
    entering = Q(in_scope=True, requirement__is_out_of_scope=True)
    leaving = Q(in_scope=False, requirement__is_out_of_scope=False)
    reach = passages.filter(entering | leaving).aggregate(first=Min("index"), last=Max("index"))
    if reach["first"] is None:
        return
    for moving, in_scope in ((entering, True), (leaving, False)):
        rows = Requirement.objects.filter(pk__in=passages.filter(moving).values("requirement"))
        rows.update(is_current=in_scope, is_out_of_scope=not in_scope)
    enqueue("scope", f"{version.pk}:{reach['first']}:{reach['last']}", project=version.project)
