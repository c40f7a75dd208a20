"""How far the labelling has come, in all and for each expert."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet, Value
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.documents.labels.models import Annotation
from annotation.documents.models import State
from annotation.projects.access import require_member
from annotation.projects.models import Project, Role

OPINIONS = Annotation.objects.filter(is_blind=True, is_done=True)


class PersonProgress(NamedTuple):
    username: str
    done: int
    assigned: int


class LabellingProgress(NamedTuple):
    total: int
    stages: list[tuple[str, int]]
    people: list[PersonProgress]


def progress_of(user: User, project: Project) -> LabellingProgress:
    """A row counts for whoever finished it, and for each expert who finished it blind."""
    require_member(user, project)
    tallies = by_person(project)
    states: Counter[str] = Counter()
    done = tallies["opinions"]
    for state, user_id, is_counted, rows in by_state(project):
        states[state] += rows
        if not is_counted:
            done[user_id] += rows

    names = dict(project.memberships.filter(role=Role.EXPERT).values_list("user", "user__username"))
    if former := done.keys() - names.keys() - {None}:
        names |= dict(User.objects.filter(pk__in=former).values_list("pk", "username"))
    assigned = tallies["assigned"]
    people = sorted(PersonProgress(name, done[pk], assigned[pk]) for pk, name in names.items())

    total = states.total()
    half_done = tallies["served"].total()
    states[State.OPEN] -= half_done
    stages = [(str(state.label), states[state]) for state in State]
    if half_done:
        stages.insert(1, (_("Waits for a second expert"), half_done))
    return LabellingProgress(total, stages, people)


def by_state(project: Project) -> Iterable[tuple[str, int, bool, int]]:
    """Counts rows by state, by who finished them, and by whether that person has an opinion."""
    own = OPINIONS.filter(requirement=OuterRef("pk"), author=OuterRef("finished_by"))
    rows = project.requirements.current().order_by().annotate(has_own=Exists(own))
    return rows.values_list("state", "finished_by", "has_own").annotate(rows=Count("*"))


def by_person(project: Project) -> dict[str, Counter[int]]:
    """Counts each person's opinions, assigned rows and served holds, in one query."""
    opinions = OPINIONS.filter(requirement__project=project, requirement__is_current=True)
    holds = project.holds.filter(until=None, requirement__is_current=True)
    counted = grouped("opinions", opinions, "author").union(
        grouped("assigned", holds.filter(is_served=False), "user"),
        grouped("served", holds.filter(is_served=True), "user"),
    )
    tallies: dict[str, Counter[int]] = defaultdict(Counter)
    for user_id, kind, rows in counted:
        tallies[kind][user_id] = rows
    return tallies


def grouped(kind: str, rows: QuerySet[Any], person: str) -> QuerySet[Any, Any]:
    return rows.values_list(person).annotate(kind=Value(kind), rows=Count("*"))
