"""Hands requirements to experts so that no two get the same one."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.activity.models import Action
from annotation.activity.services import record
from annotation.batches import batches
from annotation.errors import Refused
from annotation.labelling.double import read_opinions
from annotation.labelling.models import Annotation, Hold
from annotation.projects.access import begin_work, lock_open, require_role
from annotation.projects.models import Project, Role
from annotation.requirements.models import Requirement, State
from annotation.requirements.queries import find_requirements

HOLD_FOR = timedelta(minutes=20)
ORDERS = {"learning": ["-priority", "position"], "document": ["position"]}


@transaction.atomic
def hand_out(
    *, expert: User, project: Project, skip: Sequence[int] = (), order: str = "learning"
) -> Requirement | None:
    """The expert's own rows come first, then the rows that nobody holds."""
    begin_work(expert, project, Role.EXPERT)
    now = timezone.now()
    waiting = project.requirements.current().filter(state=State.OPEN).exclude(pk__in=skip)
    waiting = waiting.select_related("suggestions").order_by(*ORDERS[order])
    holds = Hold.objects.filter(Q(until=None) | Q(until__gt=now))
    given = Annotation.objects.filter(requirement=OuterRef("pk"), author=expert, is_blind=True, is_done=True)
    waiting = waiting.exclude(Exists(given), is_double=True)

    row = waiting.filter(pk__in=holds.filter(user=expert).values("requirement")).first()
    if row is None:
        holders = holds.filter(requirement=OuterRef("pk")).values("requirement").annotate(n=Count("*")).values("n")
        seats_left = Q(holders=0) | Q(holders=1, is_double=True)
        row = waiting.alias(holders=Coalesce(Subquery(holders), 0)).filter(seats_left).first()
        if row is not None:
            hold = Hold(requirement=row, user=expert, until=now + HOLD_FOR)
            Hold.objects.bulk_create(
                [hold], update_conflicts=True, unique_fields=["requirement", "user"], update_fields=["until"]
            )
    return row


def following(*, expert: User, project: Project, after: int | None, **filters: str) -> Requirement | None:
    """The next row of a search, in reading order. It holds nothing."""
    require_role(expert, project, Role.EXPERT)
    rows = find_requirements(expert, project, **filters).select_related("suggestions")
    if after is not None:
        rows = rows.filter(position__gt=get_object_or_404(project.requirements, pk=after).position)
    return rows.first()


@transaction.atomic
def share_out(*, by: User, project: Project, experts: Sequence[str], **filters: str) -> None:
    """Gives each expert an equal run of the open rows that match. With no experts, the rows are free for anyone."""
    require_role(by, project, Role.EXPERT, Role.MANAGER)
    lock_open(project)
    memberships = project.memberships.filter(role=Role.EXPERT, user__username__in=experts).order_by("user__username")
    people = dict(memberships.values_list("user__username", "user"))
    if len(people) < len(set(experts)):
        raise Refused(_("Requirements can only go to the project's experts."))
    names = list(people)
    rows = list(find_requirements(by, project, **filters).filter(state=State.OPEN).only("is_double", "project"))
    for batch in batches(enumerate(rows)):
        opinions = read_opinions(row for _index, row in batch)
        holds = []
        for index, row in batch:
            finished = [opinion.author for opinion in opinions[row.pk]] if row.is_double else []
            turn = index * len(names) // len(rows)
            in_turn = [name for name in names[turn:] + names[:turn] if name not in finished]
            holds += [
                Hold(requirement=row, user_id=people[name]) for name in in_turn[: 1 + row.is_double - len(finished)]
            ]
        seated = Annotation.objects.filter(
            requirement=OuterRef("requirement"), author=OuterRef("user"), is_blind=True, is_done=True
        )
        replaced = Hold.objects.filter(requirement__in=[row for _index, row in batch])
        replaced.exclude(Exists(seated), requirement__is_double=True).delete()
        Hold.objects.bulk_create(holds)
    record(Action.SHARE_OUT, by=by, project=project, subject=", ".join(names) or "–")
