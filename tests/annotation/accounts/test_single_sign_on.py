import html
import json
import re

import pytest
import requests
from django.test import Client

from annotation.accounts.models import User
from benchmarks._programs import free_port
from tests.annotation.accounts.provider import CLIENT, running_provider


@pytest.fixture(scope="module")
def issuer():
    with running_provider() as url:
        yield url


def settings_for(issuer):
    metadata = f"{issuer}/.well-known/openid-configuration"
    return {"server_metadata_url": metadata, **CLIENT}


@pytest.fixture(autouse=True)
def provider(cast, issuer, settings):
    settings.IDENTITY_PROVIDER = settings_for(issuer)


def way_back(client, start="/sso/", **answer):
    return requests.post(client.get(start)["Location"], answer, allow_redirects=False).headers[
        "Location"
    ]


def sign_in(client, subject, start="/sso/"):
    return client.get(way_back(client, start, sub=subject))


def name_of(client):
    return client.get("/api/me").json().get("username")


def test_a_newcomer_gets_one_account_with_no_roles(client):
    assert "/sso/" in client.get("/sign-in/").text
    assert sign_in(client, "newcomer", "/sso/?next=/account/")["Location"] == "/account/"
    assert sign_in(Client(), "newcomer", "/sso/?next=//elsewhere.test/")["Location"] == "/"
    user = User.objects.get(username=name_of(client))
    assert not (
        user.is_admin or user.is_lead or user.memberships.exists() or user.has_usable_password()
    )


def name_after_sign_in(profile, subject="5f0c-77"):
    client = Client()
    client.get(way_back(client, sub=subject, profile=json.dumps(profile)))
    return name_of(client)


@pytest.mark.parametrize(
    ("profile", "name"),
    [
        ({"preferred_username": "wei", "email": "wei@example.test", "name": "张伟"}, "wei"),
        ({"email": "wei@example.test", "name": "张伟"}, "wei@example.test"),
        ({"name": "张伟"}, "张伟"),
        ({"name": "Admin"}, "5f0c-77"),
        ({"preferred_username": "wei", "sub": "someone else"}, "5f0c-77"),
        ({"preferred_username": "admin"}, None),
    ],
)
def test_the_name_comes_from_userinfo_when_the_token_has_none(profile, name):
    assert name_after_sign_in(profile) == name


def test_the_provider_gives_a_full_name_to_an_account_that_has_none():
    name_after_sign_in({"preferred_username": "wei", "name": "张伟"})
    name_after_sign_in({"preferred_username": "wei", "name": "Another"})
    assert User.objects.get(username="wei").full_name == "张伟"


def test_an_account_named_by_its_subject_gets_a_name_once():
    assert name_after_sign_in(None) == "5f0c-77"  # UserInfo is down.
    assert name_after_sign_in({"preferred_username": "admin"}) == "5f0c-77"
    assert name_after_sign_in({"preferred_username": "wei"}) == "wei"
    assert name_after_sign_in({"preferred_username": "another"}) == "wei"
    assert User.objects.exclude(oidc_subject=None).count() == 1


def test_a_matching_name_does_not_open_an_account(client):
    assert sign_in(client, "admin").status_code == 409
    assert name_of(client) is None


def test_only_the_account_page_connects_an_existing_account(expert, manager, client):
    sign_in(manager.client, "someone", "/sso/?connect=guessed")
    assert name_of(manager.client) == "someone"
    link = re.search(r'href="(/sso/[^"]+)"', expert.client.get("/account/").text)[1]
    sign_in(expert.client, "staff-17", html.unescape(link))
    sign_in(client, "staff-17")
    assert name_of(client) == "expert"


def test_an_account_that_may_not_sign_in_stays_shut(client):
    sign_in(Client(), "leaver")
    User.objects.filter(username="leaver").update(is_active=False)
    assert sign_in(client, "leaver").status_code == 403


def test_an_answer_meant_for_another_browser_or_a_denial_is_refused(client):
    assert client.get(way_back(Client(), sub="newcomer")).status_code == 400
    assert client.get(way_back(client)).status_code == 400
    assert name_of(client) is None


@pytest.mark.parametrize("claim", ["aud", "iss", "nonce", "forged"])
def test_a_token_that_is_not_for_us_or_not_from_the_provider_is_refused(client, claim):
    assert client.get(way_back(client, sub="newcomer", **{claim: "other"})).status_code == 400
    assert name_of(client) is None


def test_a_provider_that_is_down_gives_a_message(client, settings):
    settings.IDENTITY_PROVIDER = settings_for(f"http://127.0.0.1:{free_port()}")
    assert "did not succeed" in client.get("/sso/").text
