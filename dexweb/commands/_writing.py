"""Where the commands put their results."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from extraction.formats import WRITERS
from extraction.messages import InputError

out_option = click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="By default, standard output.",
)


def refuse_to_overwrite(out: Path | None, inputs: Iterable[Path]) -> None:
    """Refuses an output that is one of the command's inputs."""
    if out and out.exists() and any(map(out.samefile, inputs)):
        raise InputError("--out would overwrite a file that is being read. Name another file.")


def format_for(out: Path | None, chosen: str | None, *, otherwise: str) -> str:
    """Gives the format that was chosen, or else the one that the name of `out` implies."""
    name = chosen or _format_by_suffix(out) or otherwise
    is_binary = name in WRITERS and WRITERS[name].in_zip
    if is_binary and out is None and sys.stdout.isatty():
        raise click.UsageError(f"{name} is not text. Name a file with --out.")
    return name


def _format_by_suffix(out: Path | None) -> str | None:
    if out is None:
        return None
    for name, format in WRITERS.items():
        if out.suffix.lower() == format.suffix:
            return name
    return None


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))


@contextmanager
def whole_output(out: Path | None) -> Iterator[IO[bytes]]:
    """Gives a temporary file, and copies it to `out` or standard output if all goes well.

    So an error on the last line neither leaves half a result nor destroys an existing file.
    """
    with TemporaryFile() as result:
        yield result
        result.seek(0)
        with click.open_file(out or "-", "wb") as target:
            shutil.copyfileobj(result, target)
