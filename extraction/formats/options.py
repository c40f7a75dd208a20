"""What a person may choose about reading a file, and what a reader tells them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple, Self

from extraction.messages import gettext as _


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """None leaves a choice to the reader. An empty column name says that there is none."""

    format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1; 0 says that the table has no header."""
    text_column: str | None = None
    title_column: str | None = None
    """Goes on a line of its own before the text, as a feature's name does."""
    id_column: str | None = None
    project_column: str | None = None
    module_columns: tuple[str, ...] | None = None
    names_column: str | None = None
    labels: tuple[str, ...] | None = None
    """The labels that mean DF."""
    empty_means_no_df: bool | None = None
    """Whether a row with an empty label was looked at and has no DF, or was never touched."""
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    """Sections to put in or out of scope, each given by its key or by a heading above it."""

    def to_json(self) -> dict[str, Any]:
        stored = asdict(self)
        for key, value in stored.items():
            if isinstance(value, tuple):
                stored[key] = list(value)
        return stored

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        known = {field.name: stored[field.name] for field in fields(cls) if field.name in stored}
        for key, value in known.items():
            if isinstance(value, list):
                known[key] = tuple(value)
        return cls(**known)


AUTOMATIC = ReadOptions()


class SectionChoice(NamedTuple):
    """A part of a file that can be read or left out. `key` is its heading path, fit to show."""

    key: str
    rows: int
    included: bool


@dataclass(frozen=True, slots=True)
class Choices:
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    sections: tuple[SectionChoice, ...] = ()


@dataclass(frozen=True, slots=True)
class Problem:
    """An error blocks the import; a warning does not. `place` is empty for the file as a whole."""

    place: str
    message: str
    is_error: bool = False

    def __str__(self) -> str:
        if not self.place:
            return self.message
        return _("%(place)s: %(message)s") % {"place": self.place, "message": self.message}
