"""How long a new user waits: `scripts/run` on a clean clone with no caches, to the first page."""

import os
import signal
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import click

from benchmarks._programs import environment_without, free_port, start_server, wait_for

ROOT = Path(__file__).parents[1]
TARGET_RATIO = 0.5
LONGEST_WAIT = 3600
ENCODER_IS_THERE = "The encoder is installed."
ENCODER_FAILED = "The encoder could not be installed"


def new_users_environment(folder: Path) -> dict[str, str]:
    """Keeps this machine's indexes and mirrors, and none of its caches or of DEX's settings."""
    inherited = environment_without("DEX_", "DJANGO_", "PYTHONPATH", "HF_HUB_CACHE")
    names = ("DEX_DATA", "DEX_CACHE", "HF_HOME", "PIP_CACHE_DIR", "XDG_CACHE_HOME")
    return inherited | {name: str(folder / name.lower()) for name in names}


def shows_page(port: int) -> bool:
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", "/sign-in/")
        return connection.getresponse().status == 200
    return False


def time_first_start(checkout: Path, folder: Path) -> tuple[float, float]:
    """Gives the seconds until a clone of `checkout` shows a page, and until it has the encoder."""
    clone = folder / "clone"
    subprocess.run(
        ["git", "-c", "advice.detachedHead=false", "clone", "--quiet", checkout, clone], check=True
    )
    installs_later = (clone / "scripts/install-rest").exists()
    port = free_port()
    log = folder / "log"
    started = time.monotonic()
    command: list[str | Path] = [clone / "scripts/run", "--port", str(port)]
    environment = new_users_environment(folder)
    process = start_server(command, folder, environment=environment, process_group=0)

    def has_failed() -> bool:
        return process.poll() is not None or ENCODER_FAILED in log.read_text()

    try:
        wait_for(lambda: shows_page(port) or has_failed(), LONGEST_WAIT)
        to_page = time.monotonic() - started
        if installs_later:
            wait_for(lambda: ENCODER_IS_THERE in log.read_text() or has_failed(), LONGEST_WAIT)
        if has_failed():
            raise click.ClickException(f"{checkout} did not install:\n{log.read_text()[-3000:]}")
        return to_page, time.monotonic() - started
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def report_first_start(name: str, checkout: Path) -> float:
    """Prints both times of a checkout, and gives that to the first page."""
    with tempfile.TemporaryDirectory(prefix="dex-install-", ignore_cleanup_errors=True) as folder:
        to_page, to_encoder = time_first_start(checkout, Path(folder))
    click.echo(
        f"{name:<7}first page {to_page:5.0f} s, with the encoder {to_encoder:5.0f} s"
        f" [load {os.getloadavg()[1]:.1f}]"
    )
    return to_page


@click.command()
@click.argument("older", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--check", is_flag=True, help="Fail unless this takes at most half of OLDER's time.")
def command(older: Path, check: bool) -> None:
    """Time a first `scripts/run` of this checkout's last commit, and of the checkout OLDER.

    It downloads all that each of them needs, which is some GB.
    """
    ratio = report_first_start("This", ROOT) / report_first_start("Older", older)
    click.echo(f"The first page takes {ratio:.2f} of the older time. The target is {TARGET_RATIO}.")
    if check and ratio > TARGET_RATIO:
        raise click.ClickException("The target was missed.")
