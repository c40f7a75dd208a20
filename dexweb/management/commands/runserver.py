"""Django's command, with DEX's own server and workers under its reloader."""

import os
from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from dexweb.commands._database import open_database
from extraction.messages import InputError


class Command(runserver.Command):
    help = "Does what `dex serve` does, and starts again when the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        from dexweb.serving import serve

        try:
            open_database()
            serve(host=self.addr, port=int(self.port))
        except InputError as error:
            self.stderr.write(f"Error: {error}")
            os._exit(1)  # Under the reloader this is a thread, which cannot exit otherwise.
