"""The accounts of the whole installation, as an administrator manages them."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.access import require_admin
from annotation.accounts.events import Action, record
from annotation.accounts.models import Invitation, User
from annotation.errors import Refused
from annotation.projects.models import Role


def list_users(admin: User) -> QuerySet[User]:
    require_admin(admin)
    return User.objects.all()


@transaction.atomic
def change_user(*, admin: User, user_id: int, **changes: bool) -> User:
    """Sets a person's roles in the installation, and whether they may sign in."""
    user = get_object_or_404(list_users(admin).select_for_update(no_key=True), pk=user_id)
    was_active = user.is_active
    roles_before = installation_roles(user)
    for field, value in changes.items():
        setattr(user, field, value)
    if user == admin and not (user.is_admin and user.is_active):
        raise Refused(_("You cannot lock yourself out. Ask another administrator."))
    user.save(update_fields=changes)
    if not user.is_admin:
        links_from_admin(user).delete()
    if user.is_active != was_active:
        record(Action.OPEN if user.is_active else Action.SHUT, by=admin, subject=user.username)
    roles = installation_roles(user)
    if roles != roles_before:
        taken = [role for role in roles_before if role not in roles]
        record(Action.ROLES, by=admin, subject=user.username, before=taken, after=roles)
    return user


def installation_roles(user: User) -> list[str]:
    return [role for role in ("is_admin", "is_lead", "is_portfolio") if getattr(user, role)]


def links_from_admin(user: User) -> QuerySet[Invitation]:
    """The links that `user` could make only as an administrator."""
    organised = user.memberships.filter(role__in=[Role.EXPERT, Role.MANAGER]).values("project")
    return Invitation.objects.filter(by=user).exclude(project__in=organised)
