"""Limits guessing at passwords.

A try that is turned away costs no hashing and no waiting, so it slows nobody else.

django-axes counts a try only once it has failed, so many at once could slip through. It also keeps
what was typed as the username, which is now and then a password.
"""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from annotation.accounts.events import Action, record
from annotation.accounts.models import SignInAttempt, User, digest_of

WINDOW = timedelta(minutes=15)
MOST_FOR_ACCOUNT = 10
MOST_FROM_ADDRESS = 100


def account_of(username: str) -> str:
    # Databases ignore case by comparing capitals, which several small letters share.
    return digest_of(username.upper().casefold())


def address_of(request: HttpRequest) -> str:
    """Gives the address that the proxy added last. The client may have made up the others."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.PUBLIC_URL else ""
    return forwarded.rpartition(",")[2].strip()[:64]


def is_over_limit(account: str, address: str, *, spare: int = 0) -> bool:
    recent = SignInAttempt.objects.filter(at__gt=timezone.now() - WINDOW)
    if recent.filter(account=account).count() >= MOST_FOR_ACCOUNT + spare:
        return True
    return bool(address) and recent.filter(address=address).count() >= MOST_FROM_ADDRESS + spare


def may_try(request: HttpRequest, username: str) -> bool:
    """Counts a try at a password, and says whether it is within the limits.

    It is counted before the password is checked, so that many at once cannot all slip through.
    """
    account = account_of(username)
    address = address_of(request)
    if is_over_limit(account, address):
        return False
    with transaction.atomic():
        SignInAttempt.objects.filter(at__lt=timezone.now() - WINDOW).delete()
        SignInAttempt.objects.create(account=account, address=address)
    return not is_over_limit(account, address, spare=1)


def note_wrong_password(username: str) -> None:
    """Records in the audit log that the account is locked, if this try has locked it."""
    if not is_over_limit(account_of(username), address=""):
        return
    if user := User.objects.filter(username__iexact=username).first():
        record(Action.LOCK_OUT, by=None, subject=user.username)


def forgive(username: str) -> None:
    SignInAttempt.objects.filter(account=account_of(username)).delete()
