"""Each project's size, for managers. It holds figures and no names."""

from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.counts.models import LARGE_COLUMNS, SignedCount
from annotation.projects.access import projects_read_by, projects_with_figures
from annotation.projects.models import Project
from annotation.scores.sizes.ranges import EarlySizes
from counting.early import EarlySize


@dataclass(frozen=True)
class Size:
    project: Project
    early: EarlySize | None
    count: SignedCount | None
    is_readable: bool
    """The person may open the count itself."""

    @property
    def draft_error(self) -> float | None:
        """How far the unreviewed draft was above the signed size, by the draft's rule set."""
        if self.count is None or not hasattr(self.project, "early_figure"):
            return None
        draft = self.project.early_figure
        signed = self.count.size_by_early_rules
        # A figure with no range is release 0.1's, which sized names and was no draft.
        if not signed or draft.low is None:
            return None
        return float(Fraction(draft.size) / signed - 1)


def sized_projects(user: User) -> QuerySet[Project]:
    return projects_with_figures(user).select_related("early_figure")


def sizes_of(user: User, projects: list[Project]) -> list[Size]:
    counts = SignedCount.objects.filter(project__in=projects).defer(*LARGE_COLUMNS).order_by("pk")
    latest = {count.project_id: count for count in counts}
    early = EarlySizes()
    readable = set(projects_read_by(user))
    return [
        Size(
            project,
            early=early.of(project),
            count=latest.get(project.pk),
            is_readable=project.pk in readable,
        )
        for project in projects
    ]
