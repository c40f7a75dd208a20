"""Where the commands that write requirements put them."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from extraction.formats import WRITERS

out_option = click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="By default, standard output.",
)


def format_for(out: Path | None, chosen: str | None, *, otherwise: str) -> str:
    named = (
        name for name, format in WRITERS.items() if out and out.suffix.lower() == format.suffix
    )
    name = chosen or next(named, otherwise)
    if out is None and name in WRITERS and WRITERS[name].in_zip and sys.stdout.isatty():
        raise click.UsageError(f"{name} is not text. Name a file with --out.")
    return name


@contextmanager
def whole_output(out: Path | None) -> Iterator[IO[bytes]]:
    """An error on the last line must neither leave half a result nor destroy the file that --out
    names.
    """
    with TemporaryFile() as result:
        yield result
        result.seek(0)
        with click.open_file(out or "-", "wb") as target:
            shutil.copyfileobj(result, target)
