"""Progress bars, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
from tqdm import tqdm

from extraction.progress import Progress

_FORMAT = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Draws a bar once the work has taken a second. In a log, it is a line every ten seconds."""
    is_terminal = sys.stderr.isatty()
    with tqdm(
        total=1,
        bar_format=_FORMAT,
        delay=1,
        miniters=0,
        mininterval=0.1 if is_terminal else 10,
        leave=not is_terminal,
    ) as bar:

        def report(step: str, done: float) -> None:
            bar.set_description_str(step, refresh=False)
            bar.update(max(0, min(done, 1) - bar.n))

        yield report


def show_notes(notes: list[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}", err=True)
