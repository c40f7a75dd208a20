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
    return [
        Member(member, [each.role for each in own])
        for member, own in groupby(memberships, lambda each: each.user)
    ]


def grant_roles(*, project: Project, user: User, roles: Iterable[str], by: User | None) -> None:
    memberships = [Membership(project=project, user=user, role=role) for role in roles]
    Membership.objects.bulk_create(memberships, ignore_conflicts=True)
    held = project.memberships.filter(user=user).order_by("role").values_list("role", flat=True)
    record(Action.ROLES, by=by, project=project, subject=user.username, after=list(held))


@transaction.atomic
def set_roles(*, by: User, project: Project, username: str, roles: Sequence[str]) -> None:
    """No roles takes the person out of the project. What they labelled stays."""
    require_organiser(by, project)
    lock(project)
    user = User.objects.filter(username__iexact=username).first()
    if user is None:
        raise Refused(
            _("Nobody has the username “%(name)s”. Invite them by link.") % {"name": username}
        )
    if (Role.EXPERT in roles) != project.memberships.filter(user=user, role=Role.EXPERT).exists():
        require_say_over_experts(by, project)
    project.memberships.filter(user=user).exclude(role__in=roles).delete()
    grant_roles(project=project, user=user, roles=roles, by=by)
    if not project.memberships.filter(role=Role.EXPERT).exists():
        raise Refused(_("A project needs at least one expert."))
    if Role.EXPERT not in roles:
        project.holds.filter(user=user, is_served=False).delete()
        project.invitations.filter(by=user).delete()
