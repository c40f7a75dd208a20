"""What a format's reader hands over, before the rules that all formats share are applied."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.formats.options import Choices, Problem, ReadOptions
from extraction.messages import gettext as _

PATH_SEPARATOR = " > "


class Label(NamedTuple):
    """A span as the file gives it, not yet checked. An empty `kind` always means DF."""

    start: int
    end: int
    kind: str = ""


@dataclass(slots=True)
class Row:
    text: str
    place: str
    id: str = ""
    project: str = ""
    module: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    labels: Sequence[Label] = ()
    names: Sequence[str] = ()
    """DFs given by name, to be found in the text."""
    finished: bool | None = False
    """Whether having no labels means "no DF". None when the file has a place for labels but cannot tell."""


Rows = Iterator[Row | Problem]


class Opened(NamedTuple):
    """`rows` starts from the top each time that it is called."""

    rows: Callable[[], Rows]
    options: ReadOptions
    choices: Choices = Choices()
    has_label_kinds: bool = False


def at_line(number: int) -> str:
    return _("line %(number)s") % {"number": number}


def at_row(number: int) -> str:
    return _("row %(number)s") % {"number": number}


def at_item(number: int) -> str:
    return _("item %(number)s") % {"number": number}


def within(outer: str, inner: str) -> str:
    return _("%(outer)s, %(inner)s") % {"outer": outer, "inner": inner} if outer else inner
