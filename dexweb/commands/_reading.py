"""The options and the warnings of every command that reads requirements from a file."""

from collections.abc import Callable, Iterator
from functools import wraps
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

_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "format": (
        "--from",
        {"type": click.Choice(list(READERS)), "help": "The file's format, if its name misleads."},
    ),
    "encoding": ("--encoding", {"help": "Such as utf-8 or gbk."}),
    "delimiter": ("--delimiter", {"help": "The character between a CSV file's cells."}),
    "sheet": ("--sheet", {"help": "The sheet to read."}),
    "header_row": (
        "--header-row",
        {"type": click.IntRange(0), "help": "The header's row; 0 if there is none."},
    ),
    "text_column": ("--text-column", {"help": "The column or key with the requirement."}),
    "title_column": ("--title-column", {"help": "A column to put before the text; '' for none."}),
    "id_column": ("--id-column", {"help": "The column with the requirement's id; '' for none."}),
    "project_column": ("--project-column", {"help": "The column with the project; '' for none."}),
    "module_columns": (
        "--module-column",
        {"multiple": True, "help": "A column of the module path. Repeatable."},
    ),
    "names_column": (
        "--names-column",
        {"help": "The column with each row's DF names; '' for none."},
    ),
    "labels": ("--label", {"multiple": True, "help": "A label that means DF. Repeatable."}),
    "empty_means_no_df": (
        "--empty-means-no-df/--empty-means-unlabelled",
        {"help": "What an empty label says."},
    ),
    "include": (
        "--include",
        {"multiple": True, "help": "A section to read, by its heading; '*' for all."},
    ),
    "exclude": ("--exclude", {"multiple": True, "help": "A section to leave out, by its heading."}),
}


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options to a command, which gets them as one argument, `reading`."""

    @wraps(command)
    def with_reading(*args: Any, **kwargs: Any) -> None:
        given = {field: kwargs.pop(f"read_{field}") for field in _OPTIONS}
        # click gives () for a repeatable option that was left out.
        chosen = {field: value for field, value in given.items() if value != ()}
        command(*args, reading=ReadOptions(**chosen), **kwargs)

    for field, (flag, settings) in reversed(_OPTIONS.items()):
        with_reading = click.option(flag, f"read_{field}", default=None, **settings)(with_reading)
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
        click.echo(f"Warning: {path.name}: {problem}", err=True)

    try:
        yield from read(path, reading, warn=warn)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
    if count > MAX_WARNINGS:
        click.echo(
            f"Warning: {path.name}: {count - MAX_WARNINGS} more warnings are not shown.", err=True
        )
