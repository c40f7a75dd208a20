"""The installation's log of who did what.

Administrators read it, so it leaves out what was said in a project.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat

from annotation.accounts.access import require_admin
from annotation.accounts.events import Action, Event
from annotation.accounts.models import User
from annotation.projects.models import Project

# Each project's own history has these; here they would drown the rest.
ROUTINE = [Action.LABEL, Action.FINISH]
# These name people and roles, which administrators may see, and nothing of the project's text.
ABOUT_THE_TEAM = [Action.ROLES, Action.REMOVE, Action.INVITE, Action.REVOKE_INVITATION, Action.JOIN]


def audit_log(admin: User, *, action: str = "", username: str = "") -> QuerySet[Event]:
    require_admin(admin)
    events = Event.objects.exclude(action__in=ROUTINE).select_related("by", "project")
    if action:
        events = events.filter(action=action)
    if username:
        events = events.filter(by__username__iexact=username)
    return events


@dataclass(frozen=True)
class AuditEntry:
    """An event, as an administrator may see it."""

    HEADER = ("id", "time", "user", "action", "project id", "project", "subject", "details")

    id: int
    at: datetime
    by: User | None
    action: str
    project: Project | None
    subject: str
    before: list[Any]
    after: list[Any]

    @classmethod
    def of(cls, event: Event) -> "AuditEntry":
        common = (event.pk, event.at, event.by, event.action, event.project)
        if event.project is None or event.action in ABOUT_THE_TEAM:
            return cls(*common, event.subject, event.before, event.after)
        hidden_subject = "…" if event.subject else ""
        return cls(*common, hidden_subject, before=[], after=[])

    @property
    def deed(self) -> str:
        return str(Action(self.action).label)

    @property
    def row(self) -> list[object]:
        """Its cells under `HEADER`."""
        project = [self.project.pk, self.project.name] if self.project else ["", ""]
        details = [str(value) for value in self.after]
        details += [f"no longer {value}" for value in self.before]
        return [
            self.id,
            self.at.isoformat(),
            str(self.by or ""),
            self.action,
            *project,
            self.subject,
            ", ".join(details),
        ]


def detach_events(project: Project) -> None:
    """Keeps a purged project's events, with its number in place of anything from it."""
    number = f"#{project.pk}"
    events = project.events.exclude(action__in=ROUTINE)
    numbered_subject = Concat(F("subject"), Value(f" ({number})"), output_field=TextField())
    events.filter(action__in=ABOUT_THE_TEAM).update(project=None, subject=numbered_subject)
    events.update(project=None, subject=number, before=[], after=[])
