"""The options and the warnings of every command that reads requirements from a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from extraction.formats import READERS, Passage, Problem, ReadOptions, read_passages, read_records
from extraction.formats.options import AUTOMATIC
from extraction.messages import InputError
from extraction.records import Record

T = TypeVar("T")
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
MAX_WARNINGS = 20


def _option(flag: str, help: str, **settings: Any) -> Callable[[str], Callable[[Any], Any]]:
    """Prepares a click option, which still needs the name of its argument."""
    return partial(click.option, flag, default=None, help=help, **settings)


# By the field of ReadOptions that each one sets.
_OPTIONS = {
    "format": _option(
        "--from", "The file's format, if its name misleads.", type=click.Choice(list(READERS))
    ),
    "encoding": _option("--encoding", "Such as utf-8 or gbk."),
    "delimiter": _option("--delimiter", "The character between a CSV file's cells."),
    "sheet": _option("--sheet", "The sheet to read."),
    "header_row": _option(
        "--header-row", "The header's row; 0 if there is none.", type=click.IntRange(0)
    ),
    "text_column": _option("--text-column", "The column or key with the requirement."),
    "title_column": _option("--title-column", "A column to put before the text; '' for none."),
    "id_column": _option("--id-column", "The column with the requirement's id; '' for none."),
    "project_column": _option("--project-column", "The column with the project; '' for none."),
    "module_columns": _option(
        "--module-column", "A column of the module path. Repeatable.", multiple=True
    ),
    "names_column": _option("--names-column", "The column with each row's DF names; '' for none."),
    "labels": _option("--label", "A label that means DF. Repeatable.", multiple=True),
    "empty_means_no_df": _option(
        "--empty-means-no-df/--empty-means-unlabelled", "What an empty label says."
    ),
    "include": _option(
        "--include", "A section to read, by its heading; '*' for all.", multiple=True
    ),
    "exclude": _option("--exclude", "A section to leave out, by its heading.", multiple=True),
}


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options to a command, which gets them as one argument, `reading`."""

    @wraps(command)
    def with_reading(*args: Any, **kwargs: Any) -> None:
        given = {field: kwargs.pop(f"read_{field}") for field in _OPTIONS}
        # click gives () for a repeatable option that was left out.
        chosen = {field: value for field, value in given.items() if value != ()}
        command(*args, reading=ReadOptions(**chosen), **kwargs)

    for field, option in reversed(_OPTIONS.items()):
        add_option = option(f"read_{field}")
        with_reading = add_option(with_reading)
    return with_reading


def records_in(path: Path, reading: ReadOptions = AUTOMATIC) -> Iterator[Record]:
    return _reporting(read_records, path, reading)


def passages_in(path: Path, reading: ReadOptions = AUTOMATIC) -> Iterator[Passage]:
    return _reporting(read_passages, path, reading)


def _reporting(read: Callable[..., Iterator[T]], path: Path, reading: ReadOptions) -> Iterator[T]:
    """Reads the file. Warnings go to standard error, and an error names the file."""
    count = 0

    def warn(problem: Problem) -> None:
        nonlocal count
        # A warning about the whole file has no place, and is always shown.
        if problem.place:
            count += 1
            if count > MAX_WARNINGS:
                return
        show_warning(path, problem)

    with naming_file(path):
        yield from read(path, reading, warn=warn)
    if count > MAX_WARNINGS:
        show_warning(path, f"{count - MAX_WARNINGS} more warnings are not shown.")


def show_warning(path: Path, warning: str | Problem) -> None:
    click.echo(f"Warning: {path.name}: {warning}", err=True)


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Puts the file's name before the message of any InputError in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
