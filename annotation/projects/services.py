from itertools import chain, count
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.access import require_lead
from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Forbidden, Refused
from annotation.projects.access import applications_of, lock, require_role
from annotation.projects.models import Application, Project, Role
from annotation.projects.requests import request_retrain, request_usage
from annotation.projects.team import grant_roles
from extraction.text import LANGUAGES


def may_create_projects(user: User) -> bool:
    return user.is_admin or user.is_lead or user.memberships.filter(role=Role.EXPERT).exists()


def application_named(expert: User, name: str) -> Application:
    """A second application of the same name would have an empty baseline, and price everything as
    new.
    """
    if known := applications_of(expert).filter(name__iexact=name).first():
        return known
    if Application.objects.filter(name__iexact=name).exists():
        message = _(
            "“%(name)s” exists, but you are not one of its experts. Ask one of them,"
            " or a lead expert."
        )
        raise Refused(message % {"name": name})
    return Application.objects.create(name=name)


def unused(name: str) -> str:
    """Applications are chosen by name, so no two may share one."""
    similar = Application.objects.filter(name__istartswith=name[:190]).values_list(
        "name", flat=True
    )
    taken, numbered = (
        set(map(str.lower, similar)),
        (f"{name[:190]} ({number})" for number in count(2)),
    )
    return next(each for each in chain([name], numbered) if each.lower() not in taken)


@transaction.atomic
def move_project(*, expert: User, project: Project, application: str) -> Project:
    require_role(expert, project, Role.EXPERT)
    lock(project)
    if project.counts.exists():
        raise Refused(_("A signed count ties this project to its application."))
    project.application = application_named(expert, application)
    project.save(update_fields=["application"])
    request_usage(project)
    record(Action.SETTINGS, by=expert, project=project)
    return project


@transaction.atomic
def create_project(
    *, expert: User, name: str, application: str = "", trains: bool = True
) -> Project:
    """`application` is a name. A new one starts a new application."""
    if not may_create_projects(expert):
        raise Forbidden(_("Only experts can create a project."))
    owner = (
        application_named(expert, application)
        if application
        else Application.objects.create(name=unused(name))
    )
    guide = Project.objects.filter(application=owner).values_list("guide", flat=True).first() or ""
    project = Project.objects.create(application=owner, name=name, trains=trains, guide=guide)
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
    if changed:
        record(Action.SETTINGS, by=expert, project=project)
    return project


def rename_application(*, lead: User, application_id: int, name: str) -> Application:
    require_lead(lead)
    application = get_object_or_404(Application, pk=application_id)
    if Application.objects.filter(name__iexact=name).exclude(pk=application.pk).exists():
        raise Refused(_("Another application is called “%(name)s”.") % {"name": name})
    application.name = name
    application.save(update_fields=["name"])
    return application
