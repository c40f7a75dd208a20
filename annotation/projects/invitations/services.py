"""One-time links. They stand in for mail, which a closed network often lacks."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.access import require_admin
from annotation.accounts.events import Action, record
from annotation.accounts.models import Invitation, User, digest_of
from annotation.errors import Refused
from annotation.projects.access import require_organiser, require_say_over_experts
from annotation.projects.models import Project, Role
from annotation.projects.team import grant_roles

LIFETIME = timedelta(days=7)


def issue(**fields: Any) -> Invitation:
    """Stores an invitation with a new secret."""
    invitation = Invitation(expires_at=timezone.now() + LIFETIME, **fields)
    invitation.issue()
    return invitation


@transaction.atomic
def invite_first_account() -> str | None:
    """Gives the secret of a link that makes the first administrator, unless there is one.

    It is new each time, since a stored one cannot be shown again.
    """
    Invitation.objects.filter(is_first=True).delete()
    if User.objects.filter(is_admin=True).exists():
        return None
    return issue(is_first=True).secret


def invite_user(*, admin: User) -> Invitation:
    require_admin(admin)
    record(Action.INVITE, by=admin)
    return issue(by=admin)


def invite_member(*, by: User, project: Project, roles: Sequence[str]) -> Invitation:
    require_organiser(by, project)
    if Role.EXPERT in roles:
        require_say_over_experts(by, project)
    record(Action.INVITE, by=by, project=project, after=list(roles))
    return issue(by=by, project=project, roles=list(roles))


@transaction.atomic
def withdraw_invitation(*, by: User, project: Project, invitation_id: int) -> None:
    require_organiser(by, project)
    invitation = get_object_or_404(project.invitations, pk=invitation_id)
    invitation.delete()
    record(Action.REVOKE_INVITATION, by=by, project=project, before=invitation.roles)


@transaction.atomic
def invite_to_reset_password(*, admin: User, user_id: int) -> Invitation:
    require_admin(admin)
    user = get_object_or_404(User, pk=user_id)
    Invitation.objects.filter(user=user).delete()
    record(Action.RESET_LINK, by=admin, subject=user.username)
    return issue(by=admin, user=user)


def used_up() -> Refused:
    return Refused(_("This link has been used or has expired. Ask for a new one."))


def find_invitation(secret: str) -> Invitation:
    """The invitation with this secret, unless it has expired or its maker may not sign in."""
    has_active_maker = Q(by=None) | Q(by__is_active=True)
    valid = Invitation.objects.filter(has_active_maker, expires_at__gt=timezone.now())
    invitation = valid.filter(digest=digest_of(secret)).first()
    if invitation is None:
        raise used_up()
    return invitation


@transaction.atomic
def accept_invitation(*, invitation: Invitation, user: User) -> None:
    """Saves `user`, who may be new or have a new password, and gives them what the link offers."""
    deleted, _by_model = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise used_up()
    if invitation.is_first:
        user.give_every_role()
    maker = str(invitation.by or "DEX")
    if invitation.user:
        user.save(update_fields=["password"])
        user.tokens.all().delete()  # Whoever knew the old password may have made some.
        record(Action.RESET_PASSWORD, by=user, subject=maker)
        return
    if user.pk is None:
        save_new(user)
        record(Action.MAKE_ACCOUNT, by=user)
    record(Action.JOIN, by=user, project=invitation.project, subject=maker)
    if invitation.project:
        grant_roles(project=invitation.project, user=user, roles=invitation.roles, by=invitation.by)
    if invitation.is_first:
        join_demo_projects(user)


@transaction.atomic
def welcome_administrator(user: User) -> None:
    """Follows the making of an administrator on the server. The first link ends, unused."""
    Invitation.objects.filter(is_first=True).delete()
    record(Action.MAKE_ACCOUNT, by=user)
    join_demo_projects(user)


def join_demo_projects(user: User) -> None:
    for project in Project.objects.filter(is_demo=True):
        grant_roles(project=project, user=user, roles=Role.values, by=None)


def save_new(user: User) -> None:
    try:
        user.save()
    except IntegrityError as error:
        raise Refused(
            _("Someone took that username a moment ago. Go back and choose another.")
        ) from error
