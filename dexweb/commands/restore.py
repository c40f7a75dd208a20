from pathlib import Path

import click

from dexweb.commands._database import open_database


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Fill a new installation, on SQLite or PostgreSQL, from a file made by `dex backup`."""
    open_database()
    from annotation.administration.backups import restore

    restore(file)
    click.echo(f"Restored {file}")
