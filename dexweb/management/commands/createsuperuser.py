"""Django's command. It makes the same account as the link that a new server prints."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from annotation.accounts.models import User
from annotation.administration.upgrading import upgrade
from annotation.projects.invitations.services import welcome_administrator
from dexweb.commands._database import open_database


class Command(createsuperuser.Command):
    help = "Creates an administrator, and the database if there is none yet."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        open_database()
        upgrade()
        earlier = list(User.objects.filter(is_admin=True).values_list("pk", flat=True))
        super().handle(*args, **options)
        # Django's command does not say whom it made, and makes nobody without a terminal.
        for user in User.objects.filter(is_admin=True).exclude(pk__in=earlier):
            welcome_administrator(user)
