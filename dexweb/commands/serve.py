import threading

import click

from annotation.jobs.kinds import QUEUES
from dexweb.commands._database import open_database
from dexweb.logs import log_uncaught_errors
from dexweb.supervisor import supervise
from extraction.messages import InputError

LOOPBACK = "127.0.0.1"


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000)
@click.option(
    "--host",
    envvar="DEX_HOST",
    default=LOOPBACK,
    help="The address to listen on, for a proxy elsewhere.",
)
@click.option(
    "--workers/--no-workers", default=True, help="Without them, run `dex worker` separately."
)
@click.option("--demo", is_flag=True, help="Add Chinese and English example projects.")
def command(port: int, host: str, workers: bool, demo: bool) -> None:
    """Bring the database up to date, then serve DEX with its workers."""
    open_database()
    from django.conf import settings
    from django.urls import reverse
    from waitress import create_server

    from annotation.administration.demo.services import request_demo
    from annotation.administration.upgrading import upgrade
    from annotation.projects.invitations.services import invite_first_account
    from dexweb.listener import Channel
    from dexweb.wsgi import application

    public = settings.PUBLIC_URL
    if host != LOOPBACK and not public:
        raise InputError(
            "To serve other machines, set DEX_PUBLIC_URL to the address that people will use."
        )
    try:
        server = create_server(
            application,
            host=host,
            port=port,
            threads=8,
            connection_limit=500,
            max_request_body_size=settings.MAX_REQUEST_BYTES,
            url_prefix=settings.FORCE_SCRIPT_NAME or "",
            clear_untrusted_proxy_headers=not public,
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"{host}:{port} cannot be used ({error}). Choose another with --port or --host."
        ) from error
    server.channel_class = Channel
    upgrade()
    log_uncaught_errors()
    if demo:
        request_demo()

    secret = invite_first_account()
    origin = (
        f"{public.scheme}://{public.netloc}" if public else f"http://{host}:{server.effective_port}"
    )
    click.echo(f"DEX is running at {origin}{reverse('home')}\nIts data is in {settings.DATA}")
    if secret:
        click.echo(
            "Create the first account with this one-time link:\n "
            f" {origin}{reverse('join', args=[secret])}"
        )
    threading.Thread(target=server.run, daemon=True).start()
    supervise(QUEUES if workers else ())
