"""Who may see and do what in a project."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Forbidden, Refused
from annotation.prepared import Given, PreparedQuery
from annotation.projects.models import Application, Membership, Project, Role

# They see the review, the scores and the count, which hold answers and prices.
READERS = (Role.EXPERT, Role.MANAGER)

MEMBERSHIPS = PreparedQuery(
    Membership.objects.filter(user=Given("user"), project=Given("project")).select_related(
        "project"
    )
)
EXPERTS = PreparedQuery(
    Membership.objects.filter(project=Given("project"), role=Role.EXPERT).values_list(
        "user", "user__username"
    )
)
LOCKED_CLOSING = PreparedQuery(
    Project.objects.select_for_update(no_key=True)
    .filter(pk=Given("project"))
    .values_list("closed_at", flat=True)
)


def oversees_projects(user: User) -> bool:
    """These people know of every project, but read the text only of those they are in."""
    return user.is_admin or user.is_portfolio


def visible_projects(user: User) -> QuerySet[Project]:
    projects = Project.objects.select_related("application")
    if oversees_projects(user):
        return projects
    return projects.filter(pk__in=user.memberships.values("project"))


def projects_read_by(user: User) -> QuerySet[Membership, int]:
    return user.memberships.filter(role__in=READERS).values_list("project", flat=True)


def projects_with_figures(user: User) -> QuerySet[Project]:
    """Those whose scores and sizes `user` may see."""
    projects = visible_projects(user)
    return projects if user.is_portfolio else projects.filter(pk__in=projects_read_by(user))


def get_project(user: User, project_id: int) -> Project:
    memberships = MEMBERSHIPS.all(user=user.pk, project=project_id)
    if memberships:
        project = memberships[0].project
    elif oversees_projects(user):
        project = get_object_or_404(Project.objects, pk=project_id)
    else:
        raise Http404
    project.known_roles = user.pk, frozenset(membership.role for membership in memberships)
    return project


def roles_of(user: User, project: Project) -> frozenset[str]:
    if project.known_roles and project.known_roles[0] == user.pk:
        return project.known_roles[1]
    return frozenset(project.memberships.filter(user=user).values_list("role", flat=True))


def experts_of(project: Project) -> dict[int, str]:
    """Gives the username of each of the project's experts, by their id."""
    return dict(EXPERTS.all(project=project.pk))


def require_role(user: User, project: Project, *roles: Role) -> None:
    if roles_of(user, project).isdisjoint(roles):
        names = " / ".join(str(role.label) for role in roles)
        raise Forbidden(_("You need this role in the project: %(roles)s.") % {"roles": names})


def require_member(user: User, project: Project) -> None:
    if not roles_of(user, project):
        raise Forbidden(_("Only the project's members can see this."))


def may_organise(user: User, project: Project) -> bool:
    return user.is_admin or not roles_of(user, project).isdisjoint([Role.EXPERT, Role.MANAGER])


def require_organiser(user: User, project: Project) -> None:
    if not may_organise(user, project):
        raise Forbidden(_("Only the project's experts and managers can change its team."))


def require_say_over_experts(user: User, project: Project) -> None:
    """Checks that `user` may appoint experts. A manager may not: experts judge and sign."""
    if not user.is_admin and Role.EXPERT not in roles_of(user, project):
        raise Forbidden(_("Only an expert or an administrator can give or take the expert's role."))


def lock(project: Project) -> None:
    """Locks the project until the transaction ends, and reads again whether it is closed."""
    found = LOCKED_CLOSING.all(project=project.pk)
    if not found:
        raise Http404
    project.closed_at = found[0]


def require_open_review(project: Project) -> None:
    if project.closed_at:
        raise Refused(_("This project's review is closed. Reopen it to make changes."))


def lock_open(project: Project) -> None:
    lock(project)
    require_open_review(project)


def begin_work(user: User, project: Project, role: Role) -> None:
    """Checks the role and locks the open project. Every change to its content starts so."""
    require_role(user, project, role)
    lock_open(project)


def require_reader(user: User, project: Project) -> None:
    require_role(user, project, *READERS)


def applications_of(user: User) -> QuerySet[Application]:
    """Those that `user` may add a project to, which shows them the application's baseline."""
    if user.is_lead:
        return Application.objects.all()
    return Application.objects.filter(
        pk__in=user.memberships.filter(role=Role.EXPERT).values("project__application")
    )
