from pathlib import Path

import click

from dexweb.commands._database import open_database
from extraction.messages import InputError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write the database, uploads and models to one zip file.

    People can go on working meanwhile.
    """
    if file.exists():
        raise InputError(f"{file} exists. Choose another name.")
    if not file.parent.is_dir():
        raise InputError(f"There is no folder {file.parent}.")
    open_database()
    from annotation.administration.backups import back_up

    for name in sorted(back_up(file)):
        click.echo(f"Warning: the storage has lost {name}, so the backup lacks it too.", err=True)
    click.echo(f"Backed up to {file}")
