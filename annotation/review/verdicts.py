"""What experts decide about the names on the board."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Refused
from annotation.projects.access import begin_work
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_scores
from annotation.review.judging import (
    checked_reason,
    for_history,
    mark_judged,
    release_dependants,
    unmark_judged,
    verdict_fields,
)
from annotation.review.models import ReviewItem, Verdict
from annotation.review.naming import propose_one
from annotation.review.queries import chosen_items
from counting.checks import Reason
from extraction.text import name_key

REASONS_WITH_TARGET = (Reason.DUPLICATE, Reason.SUBGROUP, Reason.ATTRIBUTE)


@transaction.atomic
def give_verdict(
    *,
    expert: User,
    project: Project,
    items: Sequence[int],
    verdict: str,
    reason: str = "",
    name: str = "",
    note: str = "",
) -> None:
    """An empty `verdict` takes the last one back.

    `name` is the DF that the items belong to, which is confirmed.
    """
    begin_work(expert, project, Role.EXPERT)
    chosen = chosen_items(project, items)
    reason = checked_reason(verdict, reason, note)
    if not name and (
        verdict in (Verdict.CORRECTED, Verdict.MERGED)
        or reason in (Reason.DUPLICATE, Reason.SUBGROUP)
    ):
        raise Refused(_("Name the data function that it belongs to."))

    target = None
    if name and (verdict in (Verdict.CORRECTED, Verdict.MERGED) or reason in REASONS_WITH_TARGET):
        target = add_function(expert=expert, project=project, name=name)
        chosen = [item for item in chosen if item != target]
        if not chosen:
            raise Refused(_("That is the name that it has already."))
    if verdict != Verdict.CONFIRMED:
        release_dependants(
            project, chosen, heir=None if reason in (Reason.SUBGROUP, Reason.ATTRIBUTE) else target
        )
    store_verdict(expert, project, chosen, verdict, reason=reason, target=target, note=note)


@transaction.atomic
def add_function(*, expert: User, project: Project, name: str) -> ReviewItem:
    """Confirms the name, and puts it on the board if nobody had proposed it."""
    begin_work(expert, project, Role.EXPERT)
    item = project.items.filter(key=name_key(name)).first()
    if item is None:
        item = propose_one(project, name, is_added=True)
    if item.verdict != Verdict.CONFIRMED:
        store_verdict(expert, project, [item], Verdict.CONFIRMED)
    item.refresh_from_db()
    return item


def store_verdict(
    expert: User,
    project: Project,
    items: list[ReviewItem],
    verdict: str,
    *,
    reason: str = "",
    target: ReviewItem | None = None,
    note: str = "",
) -> None:
    fields = verdict_fields(expert, verdict, reason=reason, note=note, target=target)
    project.items.filter(pk__in=[item.pk for item in items]).update(lapsed=None, **fields)
    if verdict:
        mark_judged(items)
    else:
        unmark_judged(items)
    request_scores(project)
    outcome = for_history(verdict, reason, target=target, note=note)
    record(
        Action.VERDICT,
        by=expert,
        project=project,
        subject=", ".join(item.name for item in items),
        after=outcome,
    )
