from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Forbidden


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise Forbidden(_("Only an administrator can do this."))


def require_lead(user: User) -> None:
    if not user.is_lead:
        raise Forbidden(_("Only a lead expert can do this."))
