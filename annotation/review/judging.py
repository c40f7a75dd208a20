"""The rules that every verdict follows, on a name or on a transaction."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.models import Annotation
from annotation.documents.labels.store import read_labels
from annotation.documents.models import Requirement
from annotation.errors import Refused
from annotation.labelling.opinions import unsettled_rows
from annotation.projects.jobs.services import why_busy
from annotation.projects.models import Project
from annotation.review.models import (
    FROM_SEARCH,
    NO_VERDICT,
    Evidence,
    ReviewItem,
    Verdict,
    only_in_blind_rows,
)
from counting.checks import Reason


def checked_reason(verdict: str, reason: str, note: str) -> str:
    if verdict != Verdict.REJECTED:
        return ""
    if not reason:
        raise Refused(_("Give a reason for rejecting."))
    if reason == Reason.OTHER and not note:
        raise Refused(_("The reason “Other” needs a note."))
    return reason


def verdict_fields(expert: User, verdict: str, *, reason: str = "", **more: Any) -> dict[str, Any]:
    """An empty verdict leaves no trace of the one that it takes back."""
    return {
        "verdict": verdict,
        "reason": reason,
        "judged_by": expert if verdict else None,
        "judged_at": timezone.now() if verdict else None,
        **more,
    }


def decision_fields(developer: User, decision: str) -> dict[str, Any]:
    return {
        "decision": decision,
        "decided_by": developer if decision else None,
        "decided_at": timezone.now() if decision else None,
    }


def for_history(*codes: str, target: ReviewItem | None = None, note: str = "") -> list[str]:
    """The marks keep people's own words from being taken for codes, which history translates."""
    return [
        str(part) for part in (*codes, target and f"→ {target.name}", note and f"“{note}”") if part
    ]


def why_unreviewed(project: Project) -> str:
    """What keeps a review from being closed or counted, if anything."""
    if busy := why_busy(project):
        return busy
    if unsettled := unsettled_rows(project):
        return unsettled
    if project.double_share and project.items.filter(only_in_blind_rows()).exists():
        return _(
            "Some names are hidden, since their requirements are labelled blind."
            " Finish those, or turn double labelling off."
        )
    if waiting := project.items.filter(verdict="").count():
        message = ngettext(
            "%(count)s name has no verdict yet.", "%(count)s names have no verdict yet.", waiting
        )
        return message % {"count": waiting}
    return ""


def release_dependants(
    project: Project, items: list[ReviewItem], heir: ReviewItem | None = None
) -> None:
    """A target is always a confirmed item.

    What pointed at these follows them to `heir`, or is open again.
    """
    dependants = ReviewItem.with_shelved.filter(project=project, target__in=items)
    if heir:
        dependants.update(target=heir)
    else:
        dependants.filter(reason=Reason.ATTRIBUTE).update(target=None)
        dependants.update(**NO_VERDICT)


def mark_judged(items: Collection[ReviewItem]) -> None:
    """From now on their rows keep the suggestions that they have, for scoring."""
    judged = Evidence.objects.filter(item__in=items).values("requirement")
    Requirement.objects.filter(pk__in=judged, is_touched=False).update(is_touched=True)


def unmark_judged(items: Collection[ReviewItem]) -> None:
    """Takes that back for their rows that nobody has labelled or judged otherwise."""
    is_said = ~Q(item__verdict="", item__decision="", item__lapsed__isnull=True)
    said = Evidence.objects.filter(is_said, requirement=OuterRef("pk"))
    labelled = Annotation.objects.filter(requirement=OuterRef("pk"))
    named = Evidence.objects.filter(item__in=items).values("requirement")
    rows = Requirement.objects.filter(~Exists(said), ~Exists(labelled), pk__in=named)
    rows.exclude(previous__is_touched=True).update(is_touched=False)


def is_supported(item: ReviewItem) -> bool:
    """A bare match is no support where an expert has labelled the place otherwise."""
    family = ReviewItem.with_shelved.filter(Q(pk=item.pk) | Q(target=item))
    evidence = Evidence.objects.filter(item__in=family).defer("usage")
    if evidence.exclude(FROM_SEARCH).exists():
        return True
    for matches in batches(evidence.iterator(), 100):
        labels = read_labels(Requirement(pk=each.requirement_id) for each in matches)
        for each in matches:
            own = labels[each.requirement_id]
            if each.span in own.spans or (not own.done and each.span.is_clear_of(own.spans)):
                return True
    return False
