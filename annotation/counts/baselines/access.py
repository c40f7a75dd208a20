"""Who may see a baseline. Developers may not: it holds the answers."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Forbidden
from annotation.projects.access import READERS, applications_of
from annotation.projects.models import Application


def visible_applications(user: User) -> QuerySet[Application]:
    """Gives the applications whose figures `user` may see."""
    if user.is_portfolio or user.is_lead:
        return Application.objects.all()
    return Application.objects.filter(
        pk__in=user.memberships.filter(role__in=READERS).values("project__application")
    )


def get_application(user: User, application_id: int) -> Application:
    return get_object_or_404(visible_applications(user), pk=application_id)


def keeps_application(user: User, application: Application) -> bool:
    """Says whether `user` is one of its experts, who alone see the names in its baseline."""
    return applications_of(user).filter(pk=application.pk).exists()


def require_keeper(user: User, application: Application) -> None:
    if not keeps_application(user, application):
        raise Forbidden(_("Only the experts who work on this application can do this."))
