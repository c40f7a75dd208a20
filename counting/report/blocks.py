"""The parts that a report is made of. They hold finished text, and leave the looks to a writer."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import ClassVar, NamedTuple


class Look(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    QUIET = "quiet"


class Line(NamedTuple):
    """One paragraph of a cell."""

    text: str
    look: Look = Look.PLAIN
    passage: int | None = None
    """The passage that it cites, for a page to link to."""


Cell = str | Sequence[Line]


class Column(NamedTuple):
    title: str
    width: float
    """Relative to the other columns'."""
    is_number: bool = False


class Role(StrEnum):
    BODY = "body"
    GROUP = "group"
    """It heads the rows below it, and gives their sums."""
    TOTAL = "total"


class Row(NamedTuple):
    cells: Sequence[Cell]
    role: Role = Role.BODY
    span: int = 1
    """How many columns its first cell takes."""


@dataclass(frozen=True, slots=True)
class Table:
    sort: ClassVar[str] = "table"
    id: str
    columns: Sequence[Column]
    rows: Sequence[Row]

    @property
    def has_header(self) -> bool:
        """One with none is a list of facts, whose first column names them."""
        return any(column.title for column in self.columns)

    def is_strong(self, row: Row, position: int) -> bool:
        """Says whether a cell stands out: as part of a sum, or as the name of a fact."""
        return row.role is not Role.BODY or (position == 0 and not self.has_header)

    def columns_of(self, row: Row) -> list[Column]:
        """Gives the column of each of a row's cells."""
        return [self.columns[0], *self.columns[row.span :]]


@dataclass(frozen=True, slots=True)
class Heading:
    sort: ClassVar[str] = "heading"
    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    sort: ClassVar[str] = "paragraph"
    text: str
    look: Look = Look.PLAIN


@dataclass(frozen=True, slots=True)
class Chart:
    """Stacked bars: one for each category, with a part for each series."""

    sort: ClassVar[str] = "chart"
    title: str
    categories: Sequence[str]
    series: dict[str, list[Fraction]]


Block = Table | Heading | Paragraph | Chart


@dataclass(frozen=True, slots=True)
class Chapter:
    id: str
    title: str
    blocks: Sequence[Block]
    is_appendix: bool = False


def lines_of(cell: Cell) -> Sequence[Line]:
    return [Line(cell)] if isinstance(cell, str) else [line for line in cell if line.text]


def facts(id: str, pairs: Sequence[tuple[str, str]]) -> Table:
    return Table(id, [Column("", 3.6), Column("", 6.4)], [Row(pair) for pair in pairs])
