import click

from annotation.jobs.kinds import QUEUES
from dexweb.cli import start_django
from dexweb.supervisor import supervise


@click.command()
@click.option("--queue", type=click.Choice(QUEUES), help="Serve this queue alone. Without it, each gets a process.")
@click.option("--parent", type=int, hidden=True)
def command(queue: str | None, parent: int | None) -> None:
    """Run imports, suggestions and retraining for a server."""
    start_django()
    if queue is None:
        supervise(QUEUES)
        return

    from annotation.jobs.heartbeat import start_heartbeat
    from dexweb.celery import app

    start_heartbeat(queue=queue, parent=parent)
    # The solo pool never forks, which SQLite connections, torch and GPUs all object to.
    app.Worker(
        queues=[queue], pool="solo", quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True
    ).start()
