"""Each project's size, for managers. It holds figures and no names."""

from dataclasses import dataclass

from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.counts.access import READERS
from annotation.counts.early import EarlySizes
from annotation.counts.models import Count
from annotation.projects.access import visible_projects
from annotation.projects.models import Project
from counting.early import EarlySize


@dataclass(frozen=True)
class Size:
    project: Project
    early: EarlySize | None
    count: Count | None
    is_readable: bool
    """The person may open the count itself."""


def sized_projects(user: User) -> QuerySet[Project]:
    projects = visible_projects(user).select_related("early_figure")
    return projects if user.is_portfolio else projects.filter(pk__in=read_by(user))


def read_by(user: User) -> list[int]:
    return list(user.memberships.filter(role__in=READERS).values_list("project", flat=True))


def sizes_of(user: User, projects: list[Project]) -> list[Size]:
    counts = Count.objects.filter(project__in=projects).defer("content", "sources").order_by("pk")
    latest, early, readable = {count.project_id: count for count in counts}, EarlySizes(), set(read_by(user))
    return [Size(project, early.of(project), latest.get(project.pk), project.pk in readable) for project in projects]
