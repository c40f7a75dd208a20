"""Django's command, with an entry in the audit log."""

import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from annotation.accounts.events import Action, record


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        message = super().handle(*args, **options)
        record(Action.SET_PASSWORD, by=None, subject=options["username"] or getpass.getuser())
        return message
