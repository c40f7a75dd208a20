"""Signing in through the organisation's OpenID Connect provider."""

import logging
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.accounts.events import Action, record
from annotation.accounts.models import User, digest_of
from annotation.accounts.services import note_sign_in, set_full_name
from annotation.errors import Conflict, Forbidden, Refused

log = logging.getLogger(__name__)
FAILED = gettext_lazy("Single sign-on did not succeed. Try again, or tell whoever runs the server.")


@cache
def client_for(**options: Any) -> Any:
    from authlib.integrations.django_client import OAuth

    client_options = {
        "scope": "openid profile email",
        "code_challenge_method": "S256",
        "default_timeout": 10,
    }
    return OAuth().register("provider", client_kwargs=client_options, **options)


def ask_provider(step: str, request: HttpRequest, *arguments: str) -> Any:
    """Calls one of authlib's steps, and turns the provider's failure into a refusal."""
    if not settings.IDENTITY_PROVIDER:
        raise Http404
    from authlib.common.errors import AuthlibBaseError

    try:
        return getattr(client_for(**settings.IDENTITY_PROVIDER), step)(request, *arguments)
    except (AuthlibBaseError, OSError) as error:
        log.warning("Single sign-on failed.", exc_info=error)
        raise Refused(FAILED) from error


def connect_key(request: HttpRequest) -> str:
    """Gives the key that a link to connect this session's account must carry.

    It keeps other sites from starting that. A form will not do: the CSP lets none lead elsewhere.
    """
    return salted_hmac("connect", request.session.session_key or "", algorithm="sha256").hexdigest()


@login_not_required
def start(request: HttpRequest) -> HttpResponse:
    return_url = request.build_absolute_uri(reverse("sso-return"))
    response = ask_provider("authorize_redirect", request, return_url)
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    connects = constant_time_compare(request.GET.get("connect", ""), connect_key(request))
    request.session["sso"] = {"next": wanted if is_ours else reverse("home"), "connects": connects}
    return response


@login_not_required
def finish(request: HttpRequest) -> HttpResponse:
    token = ask_provider("authorize_access_token", request)
    if not token.get("userinfo"):
        raise Refused(FAILED)
    claims = with_profile(token)
    started = request.session.pop("sso", {})
    signed_in = request.user if isinstance(request.user, User) and started.get("connects") else None
    user = account_for(claims, signed_in)
    if not user.is_active:
        raise Forbidden(_("This account may not sign in."))
    if not user.full_name:
        set_full_name(user=user, full_name=as_username(claims.get("name")))
    login(request, user)
    note_sign_in(user)
    return redirect(started.get("next", "home"))


def with_profile(token: dict[str, Any]) -> dict[str, Any]:
    """The ID token's claims, and the profile from UserInfo if they hold no username."""
    from authlib.common.errors import AuthlibBaseError

    claims = token["userinfo"]
    client = client_for(**(settings.IDENTITY_PROVIDER or {}))
    if username_in(claims) or "userinfo_endpoint" not in client.load_server_metadata():
        return claims
    try:
        profile = client.userinfo(token=token)  # It refuses the profile of another subject.
    except (AuthlibBaseError, OSError) as error:
        # The token has proved who it is. A later sign-in brings the name.
        log.warning("The provider gave no profile.", exc_info=error)
        return claims
    return {**profile, **claims}


def username_in(claims: dict[str, Any]) -> str:
    return as_username(claims.get("preferred_username") or claims.get("email"))


def as_username(claim: object) -> str:
    return User.normalize_username(str(claim or "")).strip()[:150]


def is_free(name: str) -> bool:
    return bool(name) and not User.objects.filter(username__iexact=name).exists()


def name_for(claims: dict[str, Any]) -> str:
    """The username, or else the full name, unless a namesake has that, or else the subject."""
    if username := username_in(claims):
        return username
    full_name = as_username(claims.get("name"))
    return full_name if is_free(full_name) else as_username(claims["sub"])


def account_for(claims: dict[str, Any], signed_in: User | None) -> User:
    """Finds the account of this identity, or connects the signed-in one, or makes one.

    A name alone never opens an account: at many providers people choose their own.
    """
    subject = digest_of(f"{claims['iss']} {claims['sub']}")
    name = name_for(claims)
    if known := User.objects.filter(oidc_subject=subject).first():
        is_nameless = known.username == as_username(claims["sub"])
        if is_nameless and not known.has_usable_password() and is_free(name):
            known.username = name
            known.save(update_fields=["username"])
        return known
    user = signed_in or User(username=name)
    if not signed_in:
        if not is_free(name):
            message = _(
                "An account named “%(name)s” exists. If it is yours,"
                " sign in with its password and connect it."
            )
            raise Conflict(message % {"name": user.username})
        user.set_unusable_password()
    user.oidc_subject = subject
    user.save()
    record(Action.CONNECT if signed_in else Action.MAKE_ACCOUNT, by=user)
    return user
