import pytest
from django.core.management import CommandError, call_command

from annotation.accounts.events import Event
from annotation.accounts.models import User
from annotation.projects.invitations.services import invite_first_account
from dexweb.management.commands import createsuperuser
from tests.server import PASSWORD


def test_it_makes_the_account_that_the_first_link_would_and_ends_that_link(db, client, monkeypatch):
    monkeypatch.setattr(createsuperuser, "upgrade", lambda: None)  # It closes the connection.
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    link = f"/join/{invite_first_account()}/"
    assert client.get(link).status_code == 200

    call_command("createsuperuser", interactive=False, username="lead")
    user = User.objects.get()
    assert user.is_admin and user.is_lead and user.is_portfolio
    assert Event.objects.get().by == user
    assert client.get(link).status_code == 400
    assert client.login(username="lead", password=PASSWORD)
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", interactive=False, username="Lead")
