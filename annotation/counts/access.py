"""Who may see counts and baselines. Developers open neither: a count holds prices, and a baseline holds answers."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Forbidden
from annotation.projects.access import lock, require_role
from annotation.projects.models import Application, Project, Role
from annotation.projects.services import applications_of

READERS = (Role.EXPERT, Role.MANAGER)


def require_reader(user: User, project: Project) -> None:
    require_role(user, project, *READERS)


def begin_counting(expert: User, project: Project) -> None:
    """Unlike the review of DFs, counting goes on after that review is closed."""
    require_role(expert, project, Role.EXPERT)
    lock(project)


def visible_applications(user: User) -> QuerySet[Application]:
    if user.is_portfolio or user.is_lead:
        return Application.objects.all()
    return Application.objects.filter(pk__in=user.memberships.filter(role__in=READERS).values("project__application"))


def get_application(user: User, application_id: int) -> Application:
    return get_object_or_404(visible_applications(user), pk=application_id)


def keeps_application(user: User, application: Application) -> bool:
    """Its experts, who alone see the names in its baseline. Everyone else sees its figures."""
    return applications_of(user).filter(pk=application.pk).exists()


def require_keeper(user: User, application: Application) -> None:
    if not keeps_application(user, application):
        raise Forbidden(_("Only the experts who work on this application can do this."))
