"""The blocks that a report is made of.

They hold finished text, which the web page and the Word writer each lay out. A block's `sort` tells
a template which class it has.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import ClassVar, NamedTuple


class Look(StrEnum):
    """How prominent a piece of text is."""

    PLAIN = "plain"
    STRONG = "strong"
    QUIET = "quiet"


class CellLine(NamedTuple):
    """One paragraph of a cell."""

    text: str
    look: Look = Look.PLAIN
    passage: int | None = None
    """The passage that it cites, for a page to link to."""


CellContent = str | Sequence[CellLine]


class Column(NamedTuple):
    title: str
    width: float
    """Relative to the other columns'."""
    is_number: bool = False


class RowRole(StrEnum):
    BODY = "body"
    GROUP = "group"
    """It heads the rows below it, and gives their sums."""
    TOTAL = "total"


class ReportRow(NamedTuple):
    cells: Sequence[CellContent]
    role: RowRole = RowRole.BODY
    span: int = 1
    """How many columns its first cell takes."""


@dataclass(frozen=True, slots=True)
class ReportTable:
    sort: ClassVar[str] = "table"
    id: str
    columns: Sequence[Column]
    rows: Sequence[ReportRow]

    @property
    def has_header(self) -> bool:
        """Whether any column has a title. If none has, the first cell of each row is its label."""
        return any(column.title for column in self.columns)

    def is_strong(self, row: ReportRow, position: int) -> bool:
        """Says whether a cell stands out: as part of a sum, or as the name of a fact."""
        return row.role is not RowRole.BODY or (position == 0 and not self.has_header)

    def columns_of(self, row: ReportRow) -> list[Column]:
        """Gives the column of each of a row's cells."""
        return [self.columns[0], *self.columns[row.span :]]


@dataclass(frozen=True, slots=True)
class Heading:
    sort: ClassVar[str] = "heading"
    text: str


@dataclass(frozen=True, slots=True)
class ReportParagraph:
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


Block = ReportTable | Heading | ReportParagraph | Chart


@dataclass(frozen=True, slots=True)
class Chapter:
    id: str
    title: str
    blocks: Sequence[Block]
    is_appendix: bool = False


def cell_lines(cell: CellContent) -> Sequence[CellLine]:
    """Gives a cell's paragraphs. Of several, the empty ones are left out."""
    if isinstance(cell, str):
        return [CellLine(cell)]
    return [line for line in cell if line.text]


def facts_table(id: str, facts: Iterable[tuple[str, str]]) -> ReportTable:
    """Makes a table with no header, and a row for each label and its value."""
    columns = [Column("", 3.6), Column("", 6.4)]
    return ReportTable(id, columns, [ReportRow(fact) for fact in facts])
