"""Where each project stands, and what in it waits for whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count, Exists, OuterRef, Q

from annotation.accounts.models import User
from annotation.documents.models import Requirement, State
from annotation.projects.models import Project, Role
from annotation.review.functions.models import HAS_LAPSED, IS_COUNTED, IS_FILE, IS_OPEN, Function
from annotation.review.models import IS_HANDED_IN, Handover, ListEntry

IS_WAITING = IS_OPEN | HAS_LAPSED
IS_IN_REVIEW = IS_COUNTED | ~Q(verdict="")
ENTRIES = ListEntry.objects.filter(IS_HANDED_IN, function=OuterRef("pk"))
# A file that is listed only for single requirements may be suggested in others.
IS_LISTED_IN_FULL = Q(is_listed=True) & (~IS_FILE | Q(Exists(ENTRIES.filter(requirement=None))))
IS_UNDECIDED = IS_OPEN & Q(decision="") & ~Q(drafted_name="") & ~IS_LISTED_IN_FULL


@dataclass
class Standing:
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
    """Counts only, so those who oversee projects may see them too."""
    found = {project.pk: Standing(project) for project in projects}
    for project_id, role in user.memberships.filter(project__in=found).values_list(
        "project", "role"
    ):
        found[project_id].roles.add(role)
    rows = Requirement.objects.current().filter(project__in=found).order_by()
    for project_id, state, count in rows.values_list("project", "state").annotate(count=Count("*")):
        found[project_id].states[state] = count
    changed = rows.filter(previous__isnull=False).exclude(state=State.DONE).values_list("project")
    for project_id, count in changed.annotate(count=Count("*")):
        found[project_id].changed = count
    functions = Function.objects.filter(project__in=found).order_by()
    for counts in functions.values("project").annotate(
        items=Count("pk", filter=IS_FILE & IS_IN_REVIEW),
        without_verdict=Count("pk", filter=IS_FILE & IS_WAITING),
        transactions=Count("pk", filter=~IS_FILE & IS_IN_REVIEW),
        open_transactions=Count("pk", filter=~IS_FILE & IS_WAITING),
    ):
        standing = found[counts["project"]]
        standing.items = counts["items"]
        standing.without_verdict = counts["without_verdict"]
        standing.transactions = counts["transactions"]
        standing.open_transactions = counts["open_transactions"]
    signed = Project.objects.filter(pk__in=found, counts__isnull=False)
    for pk in signed.values_list("pk", flat=True):
        found[pk].is_signed = True
    if developed := [pk for pk, standing in found.items() if Role.DEVELOPER in standing.roles]:
        for pk in Handover.objects.filter(project__in=developed, developer=user).values_list(
            "project", flat=True
        ):
            found[pk].handed_in = True
        undecided = functions.filter(IS_UNDECIDED, project__in=developed)
        for project_id, count in undecided.values_list("project").annotate(count=Count("*")):
            found[project_id].without_decision = count
    return list(found.values())
