"""Hands requirements to experts so that no two get the same one."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import batches, insert_rows
from annotation.documents.models import Requirement, State
from annotation.documents.queries import find_requirements
from annotation.errors import Refused
from annotation.labelling.models import Hold
from annotation.projects.access import begin_work, lock_open, require_role
from annotation.projects.models import Project, Role

HOLD_FOR = timedelta(minutes=20)
ORDERS = {"learning": [("-", "priority"), ("", "position")], "document": [("", "position")]}

# Built once, since building them takes longer than running them.
ASSIGNED = Hold.objects.filter(until=None, is_served=False)
HOLDERS = Hold.objects.filter(Q(until=None) | Q(until__gt=Now()), requirement=OuterRef("pk"))
OPEN_ROWS = Requirement.objects.current().filter(state=State.OPEN).select_related("suggestions")
UNHELD_ROWS = OPEN_ROWS.filter(~Exists(HOLDERS))


@transaction.atomic
def hand_out(
    *, expert: User, project: Project, skip: Sequence[int] = (), order: str = "learning"
) -> Requirement | None:
    """Gives the expert their next row: one assigned to them, or else one that nobody holds."""
    begin_work(expert, project, Role.EXPERT)
    # A row that was fetched ahead and never shown must be handed out again.
    project.holds.filter(user=expert, until__isnull=False).exclude(requirement__in=skip).delete()
    if row_id := next_assigned(expert, project, skip, order):
        return OPEN_ROWS.get(pk=row_id)

    seated = UNHELD_ROWS
    if project.double_share:
        has_second_seat = Q(
            ~Exists(HOLDERS.filter(user=expert)), ~Exists(HOLDERS[1:]), is_double=True
        )
        seated = OPEN_ROWS.filter(~Exists(HOLDERS) | has_second_seat)
    free = seated.filter(~Q(pk__in=skip), project=project.pk)
    if row := free.order_by(*(sign + name for sign, name in ORDERS[order])).first():
        hold = Hold(project=project, requirement=row, user=expert, until=timezone.now() + HOLD_FOR)
        Hold.objects.bulk_create(
            [hold],
            update_conflicts=True,
            unique_fields=["requirement", "user"],
            update_fields=["until"],
        )
    return row


def next_assigned(expert: User, project: Project, skip: Sequence[int], order: str) -> int | None:
    assigned = ASSIGNED.filter(project=project.pk, user=expert.pk)
    if not assigned.exists():  # The usual case, and much cheaper to ask.
        return None
    still_open = assigned.filter(requirement__is_current=True, requirement__state=State.OPEN)
    waiting = still_open.exclude(requirement__in=skip)
    in_order = waiting.order_by(*(f"{sign}requirement__{name}" for sign, name in ORDERS[order]))
    return in_order.values_list("requirement", flat=True).first()


def assign(project: Project, rows: list[tuple[int, bool]], user_ids: list[int]) -> None:
    """Replaces the holds on these rows, each given by its id and whether it is labelled twice."""
    for batch in batches(enumerate(rows)):
        row_ids = [row_id for _index, (row_id, _is_double) in batch]
        existing = Hold.objects.filter(requirement__in=row_ids)
        existing.filter(is_served=False).delete()
        served = dict(existing.values_list("requirement", "user"))
        holds = []
        for index, (row_id, is_double) in batch:
            turn = index * len(user_ids) // len(rows)
            in_turn = user_ids[turn:] + user_ids[:turn]
            available = [user_id for user_id in in_turn if user_id != served.get(row_id)]
            seats = 2 if is_double else 1
            if row_id in served:
                seats -= 1
            holds += [(project.pk, row_id, user_id, False) for user_id in available[:seats]]
        insert_rows(Hold, ["project", "requirement", "user", "is_served"], holds)


def following(
    *, expert: User, project: Project, after: int | None, **filters: str
) -> Requirement | None:
    """The next row of a search, in reading order. It holds nothing."""
    require_role(expert, project, Role.EXPERT)
    rows = find_requirements(expert, project, **filters).select_related("suggestions")
    if after is not None:
        rows = rows.filter(position__gt=get_object_or_404(project.requirements, pk=after).position)
    return rows.first()


@transaction.atomic
def share_out(*, by: User, project: Project, experts: Sequence[str], **filters: str) -> None:
    """Gives each expert an equal run of the open rows that match.

    With no experts, the rows are free for anyone.
    """
    require_role(by, project, Role.EXPERT, Role.MANAGER)
    lock_open(project)
    memberships = project.memberships.filter(role=Role.EXPERT, user__username__in=experts)
    people = dict(memberships.order_by("user__username").values_list("user__username", "user"))
    if len(people) < len(set(experts)):
        raise Refused(_("Requirements can only go to the project's experts."))
    open_rows = find_requirements(by, project, **filters).filter(state=State.OPEN)
    seats_taken = project.holds.values_list("requirement", "user", "until")
    before = set(seats_taken.all())
    assign(project, list(open_rows.values_list("pk", "is_double")), list(people.values()))
    if set(seats_taken.all()) != before:
        project.shared_out_at = timezone.now()
        project.save(update_fields=["shared_out_at"])
        record(Action.SHARE_OUT, by=by, project=project, subject=", ".join(people) or "–")
