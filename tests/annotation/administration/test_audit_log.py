"""The audit log names each act as what it is."""

import csv

import pytest
from django.core.management import call_command
from django.test import Client

from annotation.accounts.events import Event
from tests.annotation.cast import Api
from tests.annotation.counts.story import csv as sheet

PASSWORD = "seven purple ledgers"


@pytest.fixture
def logged(admin):
    """Gives the user, action, subject and details of each entry since it was last called."""
    seen = set(Event.objects.values_list("pk", flat=True))

    def new_entries():
        rows = csv.DictReader(admin.ok("get", "/server/audit").decode("utf-8-sig").splitlines())
        new = [row for row in rows if int(row["id"]) not in seen and row["action"] != "export"]
        seen.update(int(row["id"]) for row in new)
        return [(row["user"], row["action"], row["subject"], row["details"]) for row in new[::-1]]

    return new_entries


def test_shutting_an_account_is_no_change_of_roles(cast, admin, logged):
    path = f"/users/{cast.lead.pk}"
    admin.ok("patch", path, is_active=False, is_lead=True)
    assert logged() == [("admin", "shut", "lead", "")]
    assert "shut the account of" in admin.client.get("/server/audit/").text
    admin.ok("patch", path, is_active=True, is_lead=False, is_portfolio=True)
    assert logged() == [
        ("admin", "open", "lead", ""),
        ("admin", "roles", "lead", "is_portfolio, no longer is_lead"),
    ]


def test_removing_a_member(expert, logged):
    expert.ok("post", "members", username="developer", roles=[])
    assert logged() == [("expert", "remove", "developer", "no longer developer")]


def test_links(cast, admin, expert, logged):
    revoked = expert.ok("post", "invitations", roles=["manager"])
    expert.ok("delete", f"invitations/{revoked['id']}")
    assert logged() == [
        ("expert", "invite", "", "manager"),
        ("expert", "revoke-invitation", "", "no longer manager"),
    ]
    link = expert.ok("post", "invitations", roles=["developer"])["link"]
    Client().post(link, {"username": "new", "password1": PASSWORD, "password2": PASSWORD})
    assert logged()[1:] == [
        ("new", "make-account", "", ""),
        ("new", "join", "expert", ""),
        ("expert", "roles", "new", "developer"),
        ("new", "sign-in", "", ""),
    ]


def test_each_way_to_a_new_password(cast, admin, logged, monkeypatch):
    link = admin.ok("post", f"/users/{cast.expert.pk}/password-link")["link"]
    browser = Client()
    browser.post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert ("expert", "reset-password", "admin", "") in logged()
    other = PASSWORD.upper()
    form = {"old_password": PASSWORD, "new_password1": other, "new_password2": other}
    browser.post("/account/password/", form)
    assert logged() == [("expert", "change-password", "", "")]
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", "expert")
    assert logged() == [("", "set-password", "expert", "")]


def test_changes_to_projects_and_applications(cast, expert, lead, logged):
    application = f"/applications/{cast.project.application_id}"
    expert.ok("patch", "", trains=False)
    expert.ok("put", "guide", guide="Ours")
    imported = expert.ok("post", f"{application}/baseline", file=sheet("Name,Type", "Loan,ILF"))
    expert.ok("delete", f"{application}/baseline/{imported['id']}")
    lead.ok("put", application, name="Loans")
    expert.ok("put", "application", name="Credit")
    Api(cast.expert).ok("post", "/projects", name="Next")
    assert logged() == [
        ("expert", "opt-out", "", ""),
        ("expert", "guide", "", ""),
        ("expert", "import-baseline", "Lending", ""),
        ("expert", "undo-baseline", "Lending", ""),
        ("lead", "rename-application", "Lending", "Loans"),
        ("expert", "move", "…", ""),
        ("expert", "create", "", ""),
        ("expert", "roles", "expert", "expert"),
    ]
