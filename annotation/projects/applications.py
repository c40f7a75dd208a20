"""Choosing, making and renaming applications. No two of them share a name."""

from itertools import count

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.access import require_lead
from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Refused
from annotation.projects.access import applications_of
from annotation.projects.deleting import deleted_as_expert, is_unused
from annotation.projects.models import Application, Project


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
    if own := applications_of(expert).filter(name__iexact=name).first():
        return own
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
    stem = name[:190]
    similar = Application.objects.filter(name__istartswith=stem)
    in_use = {each.name.lower() for each in similar}
    numbered = (f"{stem} ({number})" for number in count(2))
    free = next(each for each in numbered if each.lower() not in in_use)
    return Application.objects.create(name=free)


@transaction.atomic
def rename_application(*, lead: User, application_id: int, name: str) -> Application:
    require_lead(lead)
    application = get_object_or_404(Application, pk=application_id)
    if Application.objects.filter(name__iexact=name).exclude(pk=application.pk).exists():
        raise Refused(_("Another application is called “%(name)s”.") % {"name": name})
    if name != application.name:
        record(Action.RENAME_APPLICATION, by=lead, subject=application.name, after=[name])
        application.name = name
        application.save(update_fields=["name"])
    return application
