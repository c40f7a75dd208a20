from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.access import require_admin
from annotation.accounts.models import Token, User
from annotation.activity.models import Action
from annotation.activity.services import record
from annotation.errors import Refused


def list_users(admin: User) -> QuerySet[User]:
    require_admin(admin)
    return User.objects.all()


@transaction.atomic
def change_user(*, admin: User, user_id: int, **changes: bool) -> User:
    user = get_object_or_404(list_users(admin).select_for_update(no_key=True), pk=user_id)
    for field, value in changes.items():
        setattr(user, field, value)
    if user == admin and not (user.is_admin and user.is_active):
        raise Refused(_("You cannot lock yourself out. Ask another administrator."))
    user.save(update_fields=changes)
    flags = [flag for flag in ("is_active", "is_admin", "is_lead", "is_portfolio") if getattr(user, flag)]
    record(Action.ROLES, by=admin, subject=user.username, after=[flag.removeprefix("is_") for flag in flags])
    return user


def create_token(*, user: User, name: str) -> Token:
    token = Token(user=user, name=name)
    token.issue()
    return token


def revoke_token(*, user: User, token_id: int) -> None:
    get_object_or_404(user.tokens, pk=token_id).delete()
