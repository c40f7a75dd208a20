"""Developers see nothing of the model or the experts until they hand in their own list."""

from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.accounts.models import User
from annotation.errors import Forbidden
from annotation.projects.access import require_member, roles_of
from annotation.projects.models import Project, Role


def sees_suggestions(user: User, project: Project) -> bool:
    roles = roles_of(user, project)
    return bool(roles) and (
        roles != {Role.DEVELOPER} or project.handovers.filter(developer=user).exists()
    )


def has_ever_seen_suggestions(user: User, project: Project) -> bool:
    earlier_roles = project.events.filter(action=Action.ROLES, subject=user.username).values_list(
        "after", flat=True
    )
    return sees_suggestions(user, project) or any(
        set(roles) - {Role.DEVELOPER} for roles in earlier_roles
    )


def require_sight(user: User, project: Project) -> None:
    require_member(user, project)
    if not sees_suggestions(user, project):
        raise Forbidden(_("Hand in your own list first; then you see the suggestions."))
