"""How far the labelling has come, in all and for each expert."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.documents.labels.models import Annotation
from annotation.documents.models import Requirement, State
from annotation.labelling.models import Hold
from annotation.prepared import Given, PreparedQuery
from annotation.projects.access import experts_of, require_member
from annotation.projects.models import Project

CURRENT_ROWS = Requirement.objects.current().filter(project=Given("project")).order_by()
ROWS_BY_STATE = PreparedQuery(
    CURRENT_ROWS.values_list("state", "finished_by").annotate(rows=Count("*"))
)
# Opinions are few, so the query starts from them and not from the project's rows.
ROW_OF_OPINION = CURRENT_ROWS.filter(pk=OuterRef("requirement"))
OPINIONS_NOT_COUNTED_YET = PreparedQuery(
    Annotation.objects.filter(Exists(ROW_OF_OPINION), is_blind=True, is_done=True)
    .exclude(Exists(ROW_OF_OPINION.filter(finished_by=OuterRef("author"))))
    .values_list("author")
    .annotate(rows=Count("*"))
)
LASTING_HOLDS = PreparedQuery(
    Hold.objects.filter(project=Given("project"), until=None, requirement__is_current=True)
    .values_list("user", "is_served")
    .annotate(rows=Count("*"))
)


class PersonProgress(NamedTuple):
    username: str
    done: int
    assigned: int


class LabellingProgress(NamedTuple):
    total: int
    stages: list[tuple[str, int]]
    people: list[PersonProgress]


def progress_of(user: User, project: Project) -> LabellingProgress:
    """Counts the rows at each stage, and those that each expert has done or is assigned.

    A row counts for whoever finished it, and for each expert who finished it blind.
    """
    require_member(user, project)
    states: Counter[str] = Counter()
    done: Counter[int] = Counter()
    for state, finisher, rows in ROWS_BY_STATE.all(project=project.pk):
        states[state] += rows
        if finisher:
            done[finisher] += rows
    for author, rows in OPINIONS_NOT_COUNTED_YET.all(project=project.pk):
        done[author] += rows

    assigned: Counter[int] = Counter()
    half_done = 0
    for holder, is_served, rows in LASTING_HOLDS.all(project=project.pk):
        if is_served:
            half_done += rows
        else:
            assigned[holder] += rows

    usernames = experts_of(project)
    if former := done.keys() - usernames.keys():
        usernames |= dict(User.objects.filter(pk__in=former).values_list("pk", "username"))
    people = [PersonProgress(name, done[pk], assigned[pk]) for pk, name in usernames.items()]
    return LabellingProgress(states.total(), stages_of(states, half_done), sorted(people))


def stages_of(states: Counter[str], half_done: int) -> list[tuple[str, int]]:
    """Names each stage. Open rows that have one of their two opinions are a stage of their own."""
    stages = [(str(State.OPEN.label), states[State.OPEN] - half_done)]
    if half_done:
        stages.append((_("Waits for a second expert"), half_done))
    stages += [(str(state.label), states[state]) for state in State if state != State.OPEN]
    return stages
