"""What stands on a PDF's pages: words and drawn paths, and the lines and tables that they make."""

from dataclasses import dataclass, field
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """In points from the top left corner of the page."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point
        return (
            self.left - margin <= x <= self.right + margin
            and self.top - margin <= y <= self.bottom + margin
        )

    def touches(self, other: "Box", margin: float) -> bool:
        return (
            self.left - margin <= other.right
            and other.left - margin <= self.right
            and self.top - margin <= other.bottom
            and other.top - margin <= self.bottom
        )


def box_around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class PdfWord(NamedTuple):
    """Characters in one style with no gap between them."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    is_bold: bool
    is_spaced: bool
    """Whether the file has a space after it."""

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def baseline(self) -> float:
        return self.bottom - 0.2 * self.size


class DrawnPath(NamedTuple):
    """A drawn line or shape. It is filled unless it is stroked."""

    corners: list[Point]
    is_stroked: bool
    is_curved: bool
    box: Box

    @property
    def is_closed(self) -> bool:
        return not self.is_stroked or self.corners[0] == self.corners[-1]

    @property
    def is_arrowhead(self) -> bool:
        is_small = (
            min(self.box.width, self.box.height) > 2 and self.box.width + self.box.height < 30
        )
        return is_small and not self.is_curved and len(set(self.corners)) == 3


class PdfPage(NamedTuple):
    number: int
    width: float
    height: float


class Stretch(NamedTuple):
    """A part of a line between wide gaps."""

    left: float
    right: float
    text: str


@dataclass(slots=True)
class PdfLine:
    text: str
    box: Box
    page: PdfPage
    size: float
    is_bold: bool
    stretches: list[Stretch]
    column: Box | None = None
    """The room that it has, in a table's cell or on a page of two columns."""
    has_rule_below: bool = False
    is_label: bool = False
    """Whether it belongs to a diagram."""


Cell = list[PdfLine]


@dataclass(slots=True)
class Grid:
    """The part of a table that is on one page."""

    box: Box
    page: PdfPage
    edges: list[float]
    """Where each column starts."""
    rows: list[list[Cell]] = field(default_factory=list)

    @property
    def lines(self) -> list[PdfLine]:
        lines = []
        for row in self.rows:
            for cell in row:
                lines += cell
        return lines

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


Piece = PdfLine | Grid
