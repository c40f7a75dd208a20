"""What a format's reader hands over, before the rules that all formats share are applied."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.formats.options import Choices, Problem, ReadOptions
from extraction.formats.passages import Part, Passage, PassageKind, Place
from extraction.messages import gettext as _

PATH_SEPARATOR = " > "


class FileLabel(NamedTuple):
    """A span as the file gives it, not yet checked. An empty `kind` always means DF."""

    start: int
    end: int
    kind: str = ""


class Setting(NamedTuple):
    """How a row stands in its document: the fields of its passage that a record lacks."""

    kind: PassageKind
    place: Place
    headings: tuple[str, ...] = ()
    level: int = 0
    name: str = ""
    parts: tuple[Part, ...] = ()


@dataclass(slots=True)
class Row:
    text: str
    place: str
    id: str = ""
    project: str = ""
    module: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    labels: Sequence[FileLabel] = ()
    names: Sequence[str] = ()
    """DFs given by name, to be found in the text."""
    finished: bool | None = False
    """Whether having no labels means "no DF". None if the file has labels but cannot tell."""
    setting: Setting | None = None
    """None in a format that has only rows."""
    in_scope: bool = True


Rows = Iterator[Row | Passage | Problem]
"""What can be no requirement, such as a heading, comes as a finished passage."""


class Opened(NamedTuple):
    """`rows` starts from the top each time that it is called."""

    rows: Callable[[], Rows]
    options: ReadOptions
    choices: Choices = Choices()
    has_label_kinds: bool = False
    whole: Callable[[], Rows] | None = None
    """Gives every passage, where `rows` saves time by giving only what is in scope."""


def labelled(label: str, text: str) -> str:
    """Gives a field as it is typed, with a list starting on a line of its own."""
    if not label:
        return text
    colon = ": " if label.isascii() else "："
    if "\n" in text or re.match(r"\d+[.、)）]\D", text):
        return f"{label}{colon.strip()}\n{text}"
    return f"{label}{colon}{text}".rstrip()


def at_line(number: int) -> str:
    return _("line %(number)s") % {"number": number}


def at_row(number: int) -> str:
    return _("row %(number)s") % {"number": number}


def at_item(number: int) -> str:
    return _("item %(number)s") % {"number": number}


def in_words(place: Place) -> str:
    """Gives a place as people say it: "page 3" or "table 2, row 5"."""
    if place.page:
        return _("page %(number)s") % {"number": place.page}
    if place.line:
        return at_line(place.line)
    if place.paragraph:
        return _("paragraph %(number)s") % {"number": place.paragraph}
    table = _("table %(number)s") % {"number": place.table} if place.table else place.sheet
    return within(table, at_row(place.row)) if place.row else table


def within(outer: str, inner: str) -> str:
    return _("%(outer)s, %(inner)s") % {"outer": outer, "inner": inner} if outer else inner
