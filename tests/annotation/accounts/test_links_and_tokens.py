from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from annotation.accounts.models import Invitation, Token, User
from annotation.projects.invitations.services import invite_first_account
from tests.annotation.cast import Api

PASSWORD = "seven purple ledgers"


def join(link, username="newcomer", password=PASSWORD):
    return Client().post(link, {"username": username, "password1": password, "password2": password})


def with_token(secret):
    return Client().get("/api/me", headers={"Authorization": f"Bearer {secret}"})


def test_only_the_latest_first_link_works_and_only_while_there_is_no_administrator(db):
    stale, fresh = invite_first_account(), invite_first_account()
    assert join(f"/join/{stale}/").status_code == 400
    assert join(f"/join/{fresh}/").status_code == 302
    assert User.objects.get().is_admin
    assert invite_first_account() is None


def test_a_link_gives_its_roles_once(expert, project):
    link = expert.ok("post", "invitations", roles=["developer"])["link"]
    assert join(link).status_code == 302
    assert join(link, "second").status_code == 400
    assert list(
        project.memberships.filter(user__username="newcomer").values_list("role", flat=True)
    ) == ["developer"]


@pytest.mark.parametrize(
    ("username", "password"), [("EXPERT", PASSWORD), ("newcomer", "password123")]
)
def test_a_taken_name_or_weak_password_does_not_use_the_link_up(admin, username, password):
    link = admin.ok("post", "/invitations")["link"]
    assert "field-error" in join(link, username, password).text
    assert join(link).status_code == 302


def test_links_expire(admin):
    link = admin.ok("post", "/invitations")["link"]
    Invitation.objects.update(expires_at=timezone.now())
    assert join(link).status_code == 400


def test_links_end_with_their_makers_power(cast, admin):
    admin.ok("patch", f"/users/{cast.outsider.pk}", is_admin=True)
    deputy = Api(cast.outsider, cast.project)
    links = [
        deputy.ok("post", f"/users/{cast.expert.pk}/password-link")["link"],
        deputy.ok("post", "invitations", roles=["expert"])["link"],
    ]
    own = Api(cast.outsider, cast.other_project).ok("post", "invitations", roles=["expert"])["link"]
    admin.ok("patch", f"/users/{cast.outsider.pk}", is_admin=False)
    assert [Client().get(link).status_code for link in [*links, own]] == [400, 400, 200]


def test_a_new_password_ends_sessions_tokens_and_older_links(cast, admin, expert):
    token = expert.ok("post", "/tokens", name="script")["secret"]
    older, link = (
        admin.ok("post", f"/users/{cast.expert.pk}/password-link")["link"] for _ in range(2)
    )
    assert (
        Client().post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD}).status_code
        == 302
    )
    assert Client().login(username="Expert", password=PASSWORD)
    assert expert.request("get", "/me").status_code == with_token(token).status_code == 401
    assert Client().get(older).status_code == 400


def test_a_token_is_stored_as_a_digest_and_works_until_it_is_revoked(expert):
    token = expert.ok("post", "/tokens", name="script")
    assert token["secret"] not in f"{list(Token.objects.values())}{expert.ok('get', '/tokens')}"
    assert with_token(token["secret"]).json()["username"] == "expert"
    expert.ok("delete", f"/tokens/{token['id']}")
    assert with_token(token["secret"]).status_code == 401


def test_someone_who_may_not_sign_in_loses_sessions_and_tokens(cast, admin, expert):
    token = expert.ok("post", "/tokens", name="script")["secret"]
    admin.ok("patch", f"/users/{cast.expert.pk}", is_active=False)
    assert expert.request("get", "/me").status_code == with_token(token).status_code == 401


def test_an_administrator_cannot_lock_themselves_out(cast, admin):
    assert "lock yourself out" in admin.refused("patch", f"/users/{cast.admin.pk}", is_admin=False)


def test_a_session_ends_when_it_expires_or_its_account_is_shut(cast):
    expert, developer = Api(cast.expert), Api(cast.developer)
    assert expert.client.get("/").status_code == developer.client.get("/").status_code == 200
    a_moment_ago = timezone.now() - timedelta(seconds=1)
    Session.objects.filter(pk=expert.client.session.session_key).update(expire_date=a_moment_ago)
    User.objects.filter(pk=cast.developer.pk).update(is_active=False)
    assert expert.client.get("/").status_code == developer.client.get("/").status_code == 302
