import click

from dexweb.commands._database import open_database


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000)
@click.option(
    "--host",
    envvar="DEX_HOST",
    default="127.0.0.1",
    help="The address to listen on, for a proxy elsewhere.",
)
@click.option(
    "--workers/--no-workers", default=True, help="Without them, run `dex worker` separately."
)
@click.option("--demo", is_flag=True, help="Add Chinese and English example projects.")
def command(port: int, host: str, workers: bool, demo: bool) -> None:
    """Bring the database up to date, then serve DEX with its workers."""
    open_database()
    from dexweb.serving import serve

    serve(host=host, port=port, workers=workers, demo=demo)
