from django.db.models import QuerySet

from annotation.accounts.events import Event
from annotation.accounts.models import User
from annotation.projects.access import require_reader
from annotation.projects.models import Project


def project_events(user: User, project: Project) -> QuerySet[Event]:
    require_reader(user, project)
    return project.events.select_related("by")
