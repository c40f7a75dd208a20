from datetime import timedelta

from django.test import Client
from django.utils import timezone

from annotation.accounts.models import Token


def day(offset):
    return (timezone.localdate() + timedelta(days=offset)).isoformat()


def program(token):
    return Client(headers={"Authorization": f"Bearer {token['secret']}"})


def test_a_token_works_through_its_last_day_and_then_says_why_not(expert):
    token = expert.ok("post", "/tokens", name="script", expires_on=day(0))
    assert program(token).get("/api/me").status_code == 200
    Token.objects.update(expires_on=day(-1))
    refusal = program(token).get("/api/me")
    assert refusal.status_code == 401
    assert f"last day was {day(-1)}" in refusal.json()["error"]["message"]
    assert "Expired" in expert.client.get("/account/").text


def test_every_new_token_expires(expert):
    assert expert.ok("post", "/tokens", name="a")["expires_on"] == day(90)
    assert expert.ok("post", "/tokens", name="b", expires_on=None)["expires_on"] == day(90)
    assert "has passed" in expert.refused("post", "/tokens", name="c", expires_on=day(-1))


def test_a_token_from_before_dates_keeps_working(expert):
    token = expert.ok("post", "/tokens", name="old")
    Token.objects.update(expires_on=None)
    assert program(token).post("/api/tokens", {"name": "new"}).json()["expires_on"] == day(90)
    assert "Never expires" in expert.client.get("/account/").text


def test_a_program_cannot_renew_itself(expert):
    script = program(expert.ok("post", "/tokens", name="script", expires_on=day(5)))
    assert script.post("/api/tokens", {"name": "next"}).json()["expires_on"] == day(5)
    refusal = script.post("/api/tokens", {"name": "next", "expires_on": day(6)})
    assert "cannot outlast" in refusal.json()["error"]["message"]
