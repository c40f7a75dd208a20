"""What an administrator edits in an account, and what its owner does."""

from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.web.revisions import EditablePart, Parts

FLAGS = {
    "is_admin": _("Administrator"),
    "is_lead": _("Lead expert"),
    "is_portfolio": _("Portfolio manager"),
    "is_active": _("May sign in"),
}


def account_parts(user: User) -> Parts:
    return {flag: EditablePart(label, getattr(user, flag)) for flag, label in FLAGS.items()}


def name_parts(user: User) -> Parts:
    return {"full_name": EditablePart(_("Full name"), user.full_name)}
