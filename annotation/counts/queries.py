"""Reads a project's counts, for those who may see them."""

from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.counts.models import LARGE_COLUMNS, SignedCount
from annotation.counts.unsigned import UnsignedCount
from annotation.projects.access import require_reader
from annotation.projects.models import Project


def unsigned_count(user: User, project: Project) -> UnsignedCount:
    require_reader(user, project)
    return UnsignedCount(project)


def signed_counts(user: User, project: Project) -> QuerySet[SignedCount]:
    """Gives the signed versions, the latest first."""
    require_reader(user, project)
    return project.counts.select_related("signed_by").defer(*LARGE_COLUMNS)
