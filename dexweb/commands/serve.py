import threading

import click

from annotation.jobs.kinds import QUEUES
from dexweb.cli import start_django
from dexweb.supervisor import supervise
from extraction.messages import InputError

HOST = "127.0.0.1"


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000)
@click.option("--demo", is_flag=True, help="Add Chinese and English example projects.")
def command(port: int, demo: bool) -> None:
    """Bring the database up to date, then serve DEX on this machine with its workers."""
    start_django()
    from django.conf import settings
    from django.core.management import call_command
    from django.urls import reverse
    from waitress import create_server

    from annotation.accounts.invitations import invite_first_account
    from annotation.demo.services import request_demo
    from dexweb.wsgi import application

    try:
        server = create_server(
            application,
            host=HOST,
            port=port,
            threads=8,
            max_request_body_size=settings.MAX_REQUEST_BYTES,
            url_prefix=settings.FORCE_SCRIPT_NAME or "",
        )
    except OSError as error:
        raise InputError(f"Port {port} cannot be used ({error.strerror}). Choose another with --port.") from error
    call_command("migrate", verbosity=0)
    if demo:
        request_demo()

    public = settings.PUBLIC_URL
    origin = f"{public.scheme}://{public.netloc}" if public else f"http://{HOST}:{server.effective_port}"
    click.echo(f"DEX is running at {origin}{reverse('home')}\nIts data is in {settings.DATA}")
    if secret := invite_first_account():
        click.echo(f"Create the first account with this one-time link:\n  {origin}{reverse('join', args=[secret])}")
    threading.Thread(target=server.run, daemon=True).start()
    supervise(QUEUES)
