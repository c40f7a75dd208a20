from django.db import transaction
from django.shortcuts import get_object_or_404

from annotation.accounts.events import Action, record
from annotation.accounts.models import Token, User
from annotation.accounts.throttling import forgive


def note_sign_in(user: User) -> None:
    forgive(user.username)
    record(Action.SIGN_IN, by=user)


@transaction.atomic
def create_token(*, user: User, name: str) -> Token:
    token = Token(user=user, name=name)
    token.issue()
    record(Action.MAKE_TOKEN, by=user, subject=name)
    return token


@transaction.atomic
def revoke_token(*, user: User, token_id: int) -> None:
    token = get_object_or_404(user.tokens, pk=token_id)
    token.delete()
    record(Action.REVOKE_TOKEN, by=user, subject=token.name)
