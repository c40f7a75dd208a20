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
from annotation.prepared import Given, GivenIds, PreparedQuery
from annotation.projects.access import begin_work, lock_open, require_role
from annotation.projects.models import Project, Role

HOLD_FOR = timedelta(minutes=20)
ORDERS = {"learning": ["-priority", "position"], "document": ["position"]}

OWN_HOLDS = Hold.objects.filter(project=Given("project"), user=Given("expert"))
OWN_ASSIGNMENTS = OWN_HOLDS.filter(until=None, is_served=False)
LIVE_HOLDS = Hold.objects.filter(Q(until=None) | Q(until__gt=Now()), requirement=OuterRef("pk"))
HAS_SECOND_SEAT = Q(
    ~Exists(LIVE_HOLDS.filter(user=Given("expert"))), ~Exists(LIVE_HOLDS[1:]), is_double=True
)


def first_open_row(condition: Q) -> dict[str, PreparedQuery[Requirement]]:
    """Prepares, for each order, the query for the first row that meets the condition."""
    rows = Requirement.objects.current().filter(condition, project=Given("project"))
    rows = rows.filter(state=State.OPEN).exclude(pk__in=GivenIds("skip"))
    rows = rows.select_related("suggestions")
    return {name: PreparedQuery(rows.order_by(*fields)[:1]) for name, fields in ORDERS.items()}


ANY_ASSIGNMENT = PreparedQuery(OWN_ASSIGNMENTS.values("pk")[:1])
UNSHOWN_HOLDS = PreparedQuery(
    OWN_HOLDS.exclude(until=None).exclude(requirement__in=GivenIds("skip")).values("pk")
)
FIRST_ASSIGNED = first_open_row(Q(pk__in=OWN_ASSIGNMENTS.values("requirement")))
FIRST_UNHELD = first_open_row(Q(~Exists(LIVE_HOLDS)))
FIRST_WITH_A_SEAT = first_open_row(~Exists(LIVE_HOLDS) | HAS_SECOND_SEAT)


@transaction.atomic
def hand_out(
    *, expert: User, project: Project, skip: Sequence[int] = (), order: str = "learning"
) -> Requirement | None:
    """Gives the expert their next row: one assigned to them, or else one that nobody holds."""
    begin_work(expert, project, Role.EXPERT)
    given = {"project": project.pk, "expert": expert.pk, "skip": skip}
    # A row that was fetched ahead and never shown must be handed out again.
    UNSHOWN_HOLDS.delete(**given)
    # Most experts have no assignment, and that is much cheaper to ask.
    if ANY_ASSIGNMENT.first(**given) and (row := FIRST_ASSIGNED[order].first(**given)):
        return row

    first_free = FIRST_WITH_A_SEAT if project.double_share else FIRST_UNHELD
    row = first_free[order].first(**given)
    if row:
        hold_for_a_while(row, expert)
    return row


def hold_for_a_while(row: Requirement, expert: User) -> None:
    hold = Hold(
        project_id=row.project_id,
        requirement_id=row.pk,
        user_id=expert.pk,
        until=timezone.now() + HOLD_FOR,
    )
    Hold.objects.bulk_create(
        [hold],
        update_conflicts=True,
        unique_fields=["requirement", "user"],
        update_fields=["until"],
    )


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
