"""Does DEX lose anything under load, when its processes are killed, or when its disk is full?"""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks._faults import trials
from benchmarks._faults.neighbours import neighbours
from benchmarks._faults.scaling import scaling
from benchmarks._faults.site import EMBEDDED, TEAM, DexSite
from benchmarks._programs import Postgres, Program, Redis
from extraction.cache import cache_folder

SETUPS = ["embedded", "team"]
TRIALS = ["crowd", "neighbours", "kills", "outage", "disk", "scaling"]


def run_trial(trial: str, setup: str, folder: Path, stack: ExitStack) -> trials.TrialResult:
    """Starts an installation, which lasts as long as `stack`, and runs one trial on it."""
    settings = {"DEX_CACHE": str(cache_folder())}
    programs: list[Program] = []
    commands = EMBEDDED
    if setup == "team":
        postgres = stack.enter_context(Postgres(is_durable=True))
        redis = stack.enter_context(Redis())
        settings |= {"DEX_DATABASE_URL": postgres.new_database(), "DEX_BROKER_URL": redis.url}
        programs = [postgres, redis]
        commands = TEAM
    if trial == "scaling":
        commands = {"web": TEAM["web"]}  # It adds workers itself.
    if trial == "disk":
        if os.geteuid() != 0:
            return trials.TrialResult("not run", ["mounting a small disk takes root"])
        stack.enter_context(trials.small_disk(folder / "data"))
    site = stack.enter_context(DexSite(folder, commands, **settings))
    match trial:
        case "crowd":
            return trials.crowd(site, people=20, labels=10_000, import_rows=1_000)
        case "neighbours":
            return neighbours(site, rows=20_000)
        case "kills":
            return trials.kills(site, programs, count=50)
        case "outage":
            return trials.broker_outage(site, redis)
        case "disk":
            return trials.full_disk(site)
    return scaling(site, projects=16, rows=1_000)


def show_result(trial: str, setup: str, result: trials.TrialResult, log: Path) -> None:
    click.echo(f"{trial:<12}{setup:<10}{result.seen} [load {os.getloadavg()[1]:.1f}]")
    for miss in result.misses:
        click.echo(f"{'':<22}MISS: {miss}")
    if result.misses and log.exists():
        click.echo(log.read_text()[-3000:], err=True)


@click.command()
@click.option(
    "--setup",
    "setups",
    type=click.Choice(SETUPS),
    multiple=True,
    default=SETUPS,
    help="Repeatable.",
)
@click.option(
    "--trial",
    "chosen",
    type=click.Choice(TRIALS),
    multiple=True,
    default=TRIALS,
    help="Repeatable.",
)
@click.option("--check", is_flag=True, help="Fail if anything was lost or a target was missed.")
def command(setups: tuple[str, ...], chosen: tuple[str, ...], check: bool) -> None:
    """Load, kill and starve real DEX processes on loopback, without the encoder."""
    misses = 0
    for trial in chosen:
        for setup in setups:
            if (trial, setup) == ("outage", "embedded"):
                continue  # It has no broker to lose.
            with tempfile.TemporaryDirectory(prefix="dex-faults-") as folder, ExitStack() as stack:
                result = run_trial(trial, setup, Path(folder), stack)
                show_result(trial, setup, result, Path(folder, "log"))
            misses += len(result.misses)
    if check and misses:
        raise click.ClickException(f"{misses} checks were missed.")
