from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from annotation.accounts import throttling
from annotation.accounts.events import Event
from annotation.accounts.models import SignInAttempt

PASSWORD = "seven purple ledgers"


@pytest.fixture(autouse=True)
def passwords(cast):
    for user in (cast.expert, cast.manager):
        user.set_password(PASSWORD)
        user.save()


def sign_in(username, password=PASSWORD, **headers):
    return (
        Client()
        .post("/sign-in/", {"username": username, "password": password}, headers=headers)
        .status_code
    )


def guess(username, times=throttling.MOST_FOR_ACCOUNT):
    assert {sign_in(username, "wrong") for _ in range(times)} == {200}


def test_guessing_pauses_one_account_for_a_while():
    guess("EXPERT")
    assert (sign_in("expert"), sign_in("manager")) == (429, 302)
    assert Event.objects.get(action="lock-out").subject == "expert"
    SignInAttempt.objects.update(at=timezone.now() - throttling.WINDOW)
    assert sign_in("expert") == 302


def test_an_unknown_name_is_treated_alike_and_not_stored():
    guess("my-password")
    assert sign_in("my-password") == 429
    assert (
        "my-password" not in f"{list(SignInAttempt.objects.values())}{list(Event.objects.values())}"
    )


def test_the_right_password_clears_the_count():
    for _ in range(2):
        guess("expert", throttling.MOST_FOR_ACCOUNT - 1)
        assert sign_in("expert") == 302


def test_a_password_link_ends_the_pause(cast, admin):
    guess("expert")
    link = admin.ok("post", f"/users/{cast.expert.pk}/password-link")["link"]
    Client().post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert sign_in("expert") == 302


def test_one_address_cannot_try_many_accounts(settings, monkeypatch):
    settings.PUBLIC_URL = urlsplit("http://testserver")
    monkeypatch.setattr(throttling, "MOST_FROM_ADDRESS", 3)
    for number in range(3):
        sign_in(f"guess{number}", x_forwarded_for=f"made-up-{number}, 192.0.2.1")
    assert sign_in("expert", x_forwarded_for="192.0.2.1") == 429
    assert sign_in("expert", x_forwarded_for="192.0.2.2") == 302
