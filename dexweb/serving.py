"""Runs the web server and its workers, for `dex serve` and `manage.py runserver`."""

import sys
import threading
from contextlib import suppress

import click
from django.conf import settings
from django.urls import reverse
from waitress import create_server
from waitress.server import BaseWSGIServer

from annotation.administration.demo.services import request_demo
from annotation.administration.upgrading import upgrade
from annotation.jobs.kinds import QUEUES
from annotation.projects.invitations.services import invite_first_account
from dexweb.listener import JsonErrorChannel
from dexweb.logs import log_uncaught_errors
from dexweb.supervisor import supervise
from dexweb.wsgi import application
from extraction.messages import InputError

LOOPBACKS = ("127.0.0.1", "::1")
MOST_CONNECTIONS = 2000
# Its socket, and a temporary file each for a large request and a large response.
FILES_PER_CONNECTION = 3
OTHER_FILES = 100
# After each query a request waits this long for every thread that is busy. Python's is 0.005.
THREAD_TURN_SECONDS = 0.001


def serve(*, host: str, port: int, workers: bool = True, demo: bool = False) -> None:
    """Brings the database up to date, then serves until Ctrl-C or SIGTERM."""
    server = listen(LOOPBACKS[0] if host == "localhost" else host, port)
    upgrade()
    log_uncaught_errors()
    if demo:
        request_demo()
    announce(server_origin(server), invite_first_account())
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    threading.Thread(target=server.run, daemon=True).start()
    supervise(QUEUES if workers else ())


def listen(host: str, port: int) -> BaseWSGIServer:
    if host not in LOOPBACKS and not settings.PUBLIC_URL:
        raise InputError(
            "To serve other machines, set DEX_PUBLIC_URL to the address that people will use."
        )
    files = allow_open_files(MOST_CONNECTIONS * FILES_PER_CONNECTION + OTHER_FILES)
    try:
        server = create_server(
            application,
            host=host,
            port=port,
            threads=8,
            connection_limit=(files - OTHER_FILES) // FILES_PER_CONNECTION,
            asyncore_use_poll=True,  # select() fails on a descriptor past 1,023.
            max_request_body_size=settings.MAX_REQUEST_BYTES,
            url_prefix=settings.FORCE_SCRIPT_NAME or "",
            clear_untrusted_proxy_headers=not settings.PUBLIC_URL,
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"{host}:{port} cannot be used ({error}). Choose another port or host."
        ) from error
    server.channel_class = JsonErrorChannel
    return server


def allow_open_files(wanted: int) -> int:
    """Raises this process's limit towards `wanted`, and returns how many of those it may have."""
    with suppress(ImportError):  # Windows has no such limit.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted


def server_origin(server: BaseWSGIServer) -> str:
    if public := settings.PUBLIC_URL:
        return f"{public.scheme}://{public.netloc}"
    host = f"[{server.effective_host}]" if ":" in server.effective_host else server.effective_host
    return f"http://{host}:{server.effective_port}"


def announce(origin: str, first_secret: str | None) -> None:
    click.echo(f"DEX is running at {origin}{reverse('home')}\nIts data is in {settings.DATA}")
    if first_secret:
        link = origin + reverse("join", args=[first_secret])
        click.echo(f"Create the first account with this one-time link:\n  {link}")
