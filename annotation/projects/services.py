"""Making a project, and changing its settings."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Forbidden, Refused
from annotation.projects.access import lock, require_role
from annotation.projects.applications import application_named, own_application
from annotation.projects.deleting import deleted_as_expert
from annotation.projects.jobs.batching import do_or_enqueue
from annotation.projects.models import Application, Project, Role
from annotation.projects.requests import request_redraft, request_retrain
from annotation.projects.signals import opted_out
from annotation.projects.team import grant_roles
from extraction.text import LANGUAGES


def may_create_projects(user: User) -> bool:
    """Administrators and lead experts may, and so may an expert of any project, deleted or not."""
    if user.is_admin or user.is_lead or user.memberships.filter(role=Role.EXPERT).exists():
        return True
    return bool(deleted_as_expert(user))


def guide_to_start_with(expert: User, application: Application) -> str:
    """Gives the guide of the application's latest project that `expert` can read."""
    theirs = Project.objects.filter(application=application, memberships__user=expert)
    return theirs.values_list("guide", flat=True).first() or ""


@transaction.atomic
def move_project(*, expert: User, project: Project, application: str) -> Project:
    """Moves the project to the application of this name, and links it to that one's baseline."""
    require_role(expert, project, Role.EXPERT)
    lock(project)
    if project.counts.exists():
        raise Refused(_("A signed count ties this project to its application."))
    chosen = application_named(expert, application)
    if chosen.pk == project.application_id:
        return project
    project.application = chosen
    project.save(update_fields=["application"])
    do_or_enqueue("link", project.pk, project=project)
    request_redraft(project)
    record(Action.MOVE, by=expert, project=project, subject=project.application.name)
    return project


@transaction.atomic
def create_project(
    *, expert: User, name: str, application: str = "", trains: bool = True
) -> Project:
    """Makes a project with this expert in it. `application` is a name, and may be a new one."""
    if not may_create_projects(expert):
        raise Forbidden(_("Only experts can create a project."))
    owner = application_named(expert, application) if application else own_application(expert, name)
    guide = guide_to_start_with(expert, owner)
    project = Project.objects.create(application=owner, name=name, trains=trains, guide=guide)
    record(Action.CREATE, by=expert, project=project)
    grant_roles(project=project, user=expert, roles=[Role.EXPERT], by=expert)
    return project


@transaction.atomic
def change_project(*, expert: User, project: Project, **changes: Any) -> Project:
    require_role(expert, project, Role.EXPERT)
    lock(project)
    changed = [field for field, value in changes.items() if getattr(project, field) != value]
    for field in changed:
        setattr(project, field, changes[field])
    project.save(update_fields=changed)
    if "trains" in changed:
        request_retrain(LANGUAGES)
        record(Action.OPT_IN if project.trains else Action.OPT_OUT, by=expert, project=project)
        if not project.trains:
            opted_out.send(Project, project=project)
    if "guide" in changed:
        record(Action.GUIDE, by=expert, project=project)
    if "name" in changed:
        record(Action.SETTINGS, by=expert, project=project)
    return project
