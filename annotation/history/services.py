from typing import Any

from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.history.models import Action, Event
from annotation.projects.access import require_reader
from annotation.projects.models import Project


def record(action: Action, *, by: User | None, **details: Any) -> None:
    Event.objects.create(action=action, by=by, **details)


def history(user: User, project: Project) -> QuerySet[Event]:
    require_reader(user, project)
    return project.events.select_related("by")
