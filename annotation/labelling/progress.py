"""How far each expert has come."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Q

from annotation.accounts.models import User
from annotation.projects.access import require_member
from annotation.projects.models import Project, Role
from annotation.requirements.models import State


class PersonProgress(NamedTuple):
    username: str
    done: int
    assigned: int


def progress_by_person(user: User, project: Project) -> list[PersonProgress]:
    """A row counts for whoever finished it, and until then for whoever has given a blind opinion of it."""
    require_member(user, project)
    finished = project.requirements.current().filter(state=State.DONE).order_by().values_list("finished_by")
    done = Counter(dict(finished.annotate(rows=Count("*"))))
    assigned: Counter[int] = Counter()
    holds = project.holds.filter(until=None, requirement__is_current=True).values_list("user", "is_served")
    for user_id, is_served, rows in holds.annotate(rows=Count("*")):
        (done if is_served else assigned)[user_id] += rows
    experts = project.memberships.filter(role=Role.EXPERT).values("user")
    people = User.objects.filter(Q(pk__in=experts) | Q(pk__in=done)).values_list("pk", "username")
    return [PersonProgress(name, done[pk], assigned[pk]) for pk, name in people]
