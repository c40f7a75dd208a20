from datetime import date, timedelta

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import Token, User
from annotation.accounts.throttling import forgive
from annotation.errors import Refused

USUAL_TOKEN_LIFETIME = timedelta(days=90)


def usual_expiry() -> date:
    return timezone.localdate() + USUAL_TOKEN_LIFETIME


def note_sign_in(user: User) -> None:
    forgive(user.username)
    record(Action.SIGN_IN, by=user)


def set_full_name(*, user: User, full_name: str) -> User:
    user.full_name = full_name
    user.save(update_fields=["full_name"])
    return user


@transaction.atomic
def create_token(
    *, user: User, name: str, expires_on: date | None = None, made_with: Token | None = None
) -> Token:
    """Makes a token that works until the end of the day `expires_on`.

    It cannot outlast a token that it is `made_with`, or a program could renew itself for ever.
    """
    latest = (made_with and made_with.expires_on) or date.max
    expires_on = expires_on or min(usual_expiry(), latest)
    if expires_on < timezone.localdate():
        raise Refused(_("That day has passed. Choose today or a later one."))
    if expires_on > latest:
        message = _("A token cannot outlast the one that makes it, whose last day is %(day)s.")
        raise Refused(message % {"day": latest})
    token = Token(user=user, name=name, expires_on=expires_on)
    token.issue()
    record(Action.MAKE_TOKEN, by=user, subject=name, after=[expires_on.isoformat()])
    return token


@transaction.atomic
def revoke_token(*, user: User, token_id: int) -> None:
    token = get_object_or_404(user.tokens, pk=token_id)
    token.delete()
    record(Action.REVOKE_TOKEN, by=user, subject=token.name)
