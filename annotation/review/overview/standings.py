"""Where each project stands, and what in it waits for whom."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Count, Exists, Q

from annotation.accounts.models import User
from annotation.documents.models import Requirement, State
from annotation.projects.models import Project, Role
from annotation.review.functions.models import (
    IS_COUNTED,
    IS_FILE,
    IS_OPEN,
    IS_WAITING,
    Function,
)
from annotation.review.functions.queries import ENTRIES
from annotation.review.models import Handover

IS_IN_REVIEW = IS_COUNTED | ~Q(verdict="")
# A file that is listed only for single requirements may be suggested in others.
IS_LISTED_IN_FULL = Q(is_listed=True) & (~IS_FILE | Q(Exists(ENTRIES.filter(requirement=None))))
IS_UNDECIDED = IS_OPEN & Q(decision="") & ~Q(drafted_name="") & ~IS_LISTED_IN_FULL


@dataclass
class Standing:
    """How far one project has come, as one user sees it."""

    project: Project
    roles: set[str] = field(default_factory=set)
    states: Counter[str] = field(default_factory=Counter)
    changed: int = 0
    items: int = 0
    """Logical files, but for the less likely candidates."""
    without_verdict: int = 0
    transactions: int = 0
    open_transactions: int = 0
    without_decision: int = 0
    handed_in: bool = False
    is_signed: bool = False

    @property
    def requirements(self) -> int:
        return self.states.total()

    @property
    def done(self) -> int:
        return self.states[State.DONE]

    @property
    def disputed(self) -> int:
        return self.states[State.DISPUTED]

    @property
    def to_label(self) -> int:
        return self.states[State.OPEN]

    @property
    def with_verdict(self) -> int:
        return self.items - self.without_verdict

    @property
    def functions(self) -> int:
        return self.items + self.transactions

    @property
    def waiting(self) -> int:
        return self.without_verdict + self.open_transactions

    @property
    def judged(self) -> int:
        return self.functions - self.waiting


def standings(user: User, projects: Sequence[Project]) -> list[Standing]:
    """Where each project stands. It holds only counts, so those who oversee projects may see it."""
    by_id = {project.pk: Standing(project) for project in projects}
    memberships = user.memberships.filter(project__in=by_id)
    for project_id, role in memberships.values_list("project", "role"):
        by_id[project_id].roles.add(role)
    count_requirements(by_id)
    count_functions(by_id)
    signed = Project.objects.filter(pk__in=by_id, counts__isnull=False)
    for project_id in signed.values_list("pk", flat=True):
        by_id[project_id].is_signed = True
    count_developers_work(user, by_id)
    return list(by_id.values())


def count_requirements(by_id: Mapping[int, Standing]) -> None:
    rows = Requirement.objects.current().filter(project__in=by_id).order_by()
    for project_id, state, count in rows.values_list("project", "state").annotate(count=Count("*")):
        by_id[project_id].states[state] = count
    changed = rows.filter(previous__isnull=False).exclude(state=State.DONE)
    for project_id, count in changed.values_list("project").annotate(count=Count("*")):
        by_id[project_id].changed = count


def count_functions(by_id: Mapping[int, Standing]) -> None:
    functions = Function.objects.filter(project__in=by_id).order_by()
    by_project = functions.values("project").annotate(
        items=Count("pk", filter=IS_FILE & IS_IN_REVIEW),
        without_verdict=Count("pk", filter=IS_FILE & IS_WAITING),
        transactions=Count("pk", filter=~IS_FILE & IS_IN_REVIEW),
        open_transactions=Count("pk", filter=~IS_FILE & IS_WAITING),
    )
    for counts in by_project:
        standing = by_id[counts["project"]]
        standing.items = counts["items"]
        standing.without_verdict = counts["without_verdict"]
        standing.transactions = counts["transactions"]
        standing.open_transactions = counts["open_transactions"]


def count_developers_work(user: User, by_id: Mapping[int, Standing]) -> None:
    """Fills in what waits for the user in the projects where they are a developer."""
    project_ids = [pk for pk, standing in by_id.items() if Role.DEVELOPER in standing.roles]
    if not project_ids:
        return
    handovers = Handover.objects.filter(project__in=project_ids, developer=user)
    for project_id in handovers.values_list("project", flat=True):
        by_id[project_id].handed_in = True
    undecided = Function.objects.filter(IS_UNDECIDED, project__in=project_ids).order_by()
    for project_id, count in undecided.values_list("project").annotate(count=Count("*")):
        by_id[project_id].without_decision = count
