"""Developers see nothing of the model or the experts until they hand in their own list."""

from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.accounts.models import User
from annotation.errors import Forbidden
from annotation.projects.access import require_member, roles_of
from annotation.projects.models import Project, Role


def sees_suggestions(user: User, project: Project) -> bool:
    roles = roles_of(user, project)
    if roles == {Role.DEVELOPER}:
        return project.handovers.filter(developer=user).exists()
    return bool(roles)


def has_ever_seen_suggestions(user: User, project: Project) -> bool:
    """Whether the user sees them, or once had a role in the project that did."""
    if sees_suggestions(user, project):
        return True
    changes = project.events.filter(action=Action.ROLES, subject=user.username)
    earlier_roles = changes.values_list("after", flat=True)
    return any(set(roles) - {Role.DEVELOPER} for roles in earlier_roles)


def require_sight(user: User, project: Project) -> None:
    require_member(user, project)
    if not sees_suggestions(user, project):
        raise Forbidden(_("Hand in your own list first; then you see the suggestions."))
