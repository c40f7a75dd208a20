"""A document as it is kept: whole, in order, and with a mark on what is out of scope."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from extraction.records import Record


class PassageKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    """One item of a list."""
    ROW = "row"
    """One row of a table or a sheet."""
    FORM = "form"
    """A use case, a requirement card or an input/processing/output form."""
    FIELDS = "fields"
    """A table of fields, or one entry of a data dictionary."""


class Place(NamedTuple):
    """Where a passage stands in its file. What does not apply is empty or None."""

    page: int | None = None
    section: str = ""
    """The number of the nearest numbered heading, such as "3.2.1"."""
    sheet: str = ""
    row: int | None = None
    line: int | None = None
    paragraph: int | None = None
    table: int | None = None
    """Word keeps no pages, so its paragraphs and tables are counted instead."""


class Part(NamedTuple):
    """One cell of a row under its column's header, or one field of a form under its label."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Passage:
    """One piece of a document, as its author wrote it."""

    kind: PassageKind
    text: str
    place: Place
    headings: tuple[str, ...] = ()
    """What it stands under, outermost first: headings, then group rows and parent cells."""
    level: int = 0
    """The depth of a heading or of a list item, from 1."""
    name: str = ""
    """The name of a use case, of a row's feature, or of the data that a field table describes."""
    parts: tuple[Part, ...] = ()
    """A row's cells or a form's fields, as written. In a field table each label is a field."""
    in_scope: bool = True
    record: Record | None = None
    """The requirement that it is while in scope, with the same text.

    A field table has none, and a heading has one only if nothing under it says what it names.
    """
