"""Who is in a project, with which roles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Refused
from annotation.projects.access import (
    lock,
    require_member,
    require_organiser,
    require_say_over_experts,
)
from annotation.projects.models import Membership, Project, Role


@dataclass(frozen=True)
class Member:
    user: User
    roles: list[str]


def list_members(user: User, project: Project) -> list[Member]:
    if not user.is_admin:
        require_member(user, project)
    memberships = project.memberships.select_related("user").order_by("user__username", "role")
    members = []
    for member, held in groupby(memberships, lambda membership: membership.user):
        members.append(Member(member, [membership.role for membership in held]))
    return members


def held_roles(project: Project, user: User) -> set[str]:
    return set(project.memberships.filter(user=user).values_list("role", flat=True))


def grant_roles(*, project: Project, user: User, roles: Iterable[str], by: User | None) -> None:
    """Adds to the roles that `user` has."""
    store_roles(project=project, user=user, roles=held_roles(project, user) | set(roles), by=by)


def store_roles(*, project: Project, user: User, roles: set[str], by: User | None) -> None:
    """Leaves `user` with exactly these roles, and records any change."""
    held = held_roles(project, user)
    if roles == held:
        return
    project.memberships.filter(user=user, role__in=held - roles).delete()
    added = [Membership(project=project, user=user, role=role) for role in sorted(roles - held)]
    Membership.objects.bulk_create(added, ignore_conflicts=True)
    record(
        Action.ROLES if roles else Action.REMOVE,
        by=by,
        project=project,
        subject=user.username,
        before=sorted(held - roles),
        after=sorted(roles),
    )


@transaction.atomic
def set_roles(*, by: User, project: Project, username: str, roles: Sequence[str]) -> None:
    """Sets a person's roles. With none they leave the project, and what they labelled stays."""
    require_organiser(by, project)
    lock(project)
    user = User.objects.filter(username__iexact=username).first()
    if user is None:
        raise Refused(
            _("Nobody has the username “%(name)s”. Invite them by link.") % {"name": username}
        )
    if (Role.EXPERT in roles) != project.memberships.filter(user=user, role=Role.EXPERT).exists():
        require_say_over_experts(by, project)
    store_roles(project=project, user=user, roles=set(roles), by=by)
    if not project.memberships.filter(role=Role.EXPERT).exists():
        raise Refused(_("A project needs at least one expert."))
    if Role.EXPERT not in roles:
        project.holds.filter(user=user, is_served=False).delete()
        project.invitations.filter(by=user).delete()
