import os
import warnings

import click

from annotation.jobs.kinds import QUEUES
from dexweb.cli import start_django
from dexweb.commands._database import open_database
from dexweb.logs import log_uncaught_errors
from dexweb.supervisor import supervise
from extraction.messages import InputError

NICENESS = 10


@click.command()
@click.option(
    "--queue",
    type=click.Choice(QUEUES),
    help="Serve this queue alone. Without it, each gets a process.",
)
@click.option(
    "--check", is_flag=True, help="Start nothing; fail unless this machine's workers are alive."
)
@click.option("--parent", type=int, hidden=True)
def command(queue: str | None, check: bool, parent: int | None) -> None:
    """Run imports, suggestions and retraining for a server."""
    queues = [queue] if queue else list(QUEUES)
    if check:
        require_workers(queues)
        return
    start_django()
    log_uncaught_errors()
    if parent is None:
        supervise(queues)
    else:
        work(queues[0], parent)


def require_workers(queues: list[str]) -> None:
    open_database()
    from annotation.jobs.dispatch import worker_prefix
    from annotation.jobs.queries import live_workers

    for queue in queues:
        if not live_workers().filter(queue=queue, name__startswith=worker_prefix()).exists():
            raise InputError(f"No worker on this machine serves the {queue} queue.")


def give_way_to_people() -> None:
    """Lowers this process's priority, so that pages stay quick while jobs use every core."""
    if hasattr(os, "nice"):  # Windows has none.
        os.nice(NICENESS)


def work(queue: str, parent: int) -> None:
    from annotation.administration.tidying import do_chores
    from annotation.jobs.heartbeat import start_heartbeat
    from dexweb.celery import app

    # Its advice names an option that this command lacks.
    warnings.filterwarnings("ignore", "You're running the worker with superuser")
    # Django's checks would load every page and route, which is a third of an idle worker's memory.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    give_way_to_people()
    start_heartbeat(queue=queue, parent=parent, chores=do_chores)
    # The solo pool never forks, which SQLite connections and GPUs object to.
    app.Worker(
        queues=[queue],
        pool="solo",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
