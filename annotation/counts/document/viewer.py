"""What one person may see and do in a document."""

from dataclasses import dataclass

from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.projects.access import READERS, roles_of
from annotation.projects.models import Project, Role
from annotation.projects.sight import sees_suggestions
from annotation.review.functions.models import Evidence
from annotation.review.functions.queries import IN_A_BLIND_ROW, sees_blind_rows


@dataclass(frozen=True)
class Viewer:
    user: User
    project: Project
    sees_functions: bool
    """False for a developer who has not handed in a list."""
    sees_blind_rows: bool
    sees_count: bool
    is_expert: bool

    @classmethod
    def of(cls, user: User, project: Project) -> "Viewer":
        roles = roles_of(user, project)
        return cls(
            user,
            project,
            sees_functions=sees_suggestions(user, project),
            sees_blind_rows=sees_blind_rows(user, project),
            sees_count=not roles.isdisjoint(READERS),
            is_expert=Role.EXPERT in roles,
        )

    @property
    def may_mark(self) -> bool:
        """Whether they may change labels and scope, which closing the review fixes."""
        return self.is_expert and not self.project.closed_at

    @property
    def evidence(self) -> QuerySet[Evidence]:
        """The evidence that they may see, in any project: filter it by passages.

        That of a merged function is left out, since its target has it.
        """
        if not self.sees_functions:
            return Evidence.objects.none()
        evidence = Evidence.objects.filter(is_detached=False, function__target=None)
        return evidence if self.sees_blind_rows else evidence.exclude(IN_A_BLIND_ROW)
