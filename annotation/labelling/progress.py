"""How far the labelling has come, in all and for each expert."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count

from annotation.accounts.models import User
from annotation.documents.models import State
from annotation.projects.access import require_member
from annotation.projects.models import Project, Role


class PersonProgress(NamedTuple):
    username: str
    done: int
    assigned: int


class Progress(NamedTuple):
    total: int
    states: list[tuple[State, int]]
    people: list[PersonProgress]


def progress_of(user: User, project: Project) -> Progress:
    """A row counts for whoever finished it, and until then for whoever has given a blind opinion of
    it.
    """
    require_member(user, project)
    states: Counter[str] = Counter()
    done: Counter[int] = Counter()
    assigned: Counter[int] = Counter()
    requirements = project.requirements.current().order_by().values_list("state", "finished_by")
    for state, user_id, rows in requirements.annotate(rows=Count("*")):
        states[state] += rows
        done[user_id] += rows
    holds = project.holds.filter(until=None, requirement__is_current=True).values_list(
        "user", "is_served"
    )
    for user_id, is_served, rows in holds.annotate(rows=Count("*")):
        (done if is_served else assigned)[user_id] += rows

    names = dict(project.memberships.filter(role=Role.EXPERT).values_list("user", "user__username"))
    if former := done.keys() - names.keys() - {None}:
        names |= dict(User.objects.filter(pk__in=former).values_list("pk", "username"))
    people = sorted(PersonProgress(name, done[pk], assigned[pk]) for pk, name in names.items())
    return Progress(states.total(), [(state, states[state]) for state in State], people)
