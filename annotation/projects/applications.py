"""Choosing, making and renaming applications. No two of them share a name."""

from itertools import count

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Forbidden, Refused
from annotation.projects.access import applications_of
from annotation.projects.deleting import deleted_as_expert, is_unused, rows_that_name
from annotation.projects.models import Application, Project, Role

# A name has 200 characters at most.
LONGEST_BEFORE_NUMBER = 190


def is_left_to(expert: User, application: Application) -> bool:
    """Says whether `expert` may take up an application that has no project.

    They may if it holds nothing, or if they were an expert of one of its deleted projects.
    """
    if Project.objects.filter(application=application).exists():
        return False
    if is_unused(application):
        return True
    return any(project.application_id == application.pk for project in deleted_as_expert(expert))


def application_named(expert: User, name: str) -> Application:
    """Finds or makes the application that `expert` asks for.

    A second one of the same name would have an empty baseline, and price everything as new.
    """
    if theirs := applications_of(expert).filter(name__iexact=name).first():
        return theirs
    taken = Application.objects.filter(name__iexact=name).first()
    if taken is None:
        return Application.objects.create(name=name)
    if is_left_to(expert, taken):
        return taken
    message = _(
        "“%(name)s” exists, but you are not one of its experts. Ask one of them, or a lead expert."
    )
    raise Refused(message % {"name": name})


def own_application(expert: User, name: str) -> Application:
    """Gives a project that names no application one with its own name, or a number after it."""
    taken = Application.objects.filter(name__iexact=name).first()
    if taken is None:
        return Application.objects.create(name=name)
    if is_left_to(expert, taken):
        return taken
    return Application.objects.create(name=free_numbered_name(name))


def free_numbered_name(name: str) -> str:
    """The first of "Name (2)", "Name (3)" and so on that no application has."""
    stem = name[:LONGEST_BEFORE_NUMBER]
    similar = Application.objects.filter(name__istartswith=stem)
    in_use = {application.name.lower() for application in similar}
    numbered = (f"{stem} ({number})" for number in count(2))
    return next(candidate for candidate in numbered if candidate.lower() not in in_use)


def has_only(application: Application, project: Project) -> bool:
    """Says whether the application holds this project and nothing else, not even a baseline."""
    for _relation, rows in rows_that_name(application):
        others = rows.exclude(pk=project.pk) if rows.model is Project else rows
        if others.exists():
            return False
    return True


def may_rename(user: User, application: Application) -> bool:
    """A lead expert may, and so may an expert while it holds nothing but their one project."""
    if user.is_lead:
        return True
    theirs = Project.objects.filter(memberships__user=user, memberships__role=Role.EXPERT)
    project = theirs.filter(application=application).first()
    return project is not None and has_only(application, project)


def require_say_over_name(user: User, application: Application | None) -> None:
    """Checks `may_rename`. Only a lead expert learns whether the application exists."""
    if not user.is_lead and not (application and may_rename(user, application)):
        raise Forbidden(_("Only a lead expert can rename an application that is in use."))


def application_to_rename(user: User, application_id: int) -> Application:
    """Locks and gives the application, if `user` may rename it."""
    applications = Application.objects.select_for_update(no_key=True).filter(pk=application_id)
    require_say_over_name(user, applications.first())
    return get_object_or_404(applications)


@transaction.atomic
def rename_application(*, by: User, application_id: int, name: str) -> Application:
    application = application_to_rename(by, application_id)
    store_application_name(by, application, name)
    return application


def store_application_name(by: User, application: Application, name: str) -> None:
    if Application.objects.filter(name__iexact=name).exclude(pk=application.pk).exists():
        raise Refused(_("Another application is called “%(name)s”.") % {"name": name})
    if name != application.name:
        record(Action.RENAME_APPLICATION, by=by, subject=application.name, after=[name])
        application.name = name
        application.save(update_fields=["name"])
