"""The lines and tables on a PDF's pages, and the tables among them that are drawn without rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from extraction.formats.document.blocks import Paragraph, unwrap
from extraction.formats.headers import is_known_header
from extraction.formats.ids import is_id
from extraction.formats.passages import Place


class Stretch(NamedTuple):
    """A part of a line between wide gaps."""

    left: float
    right: float
    text: str


@dataclass(frozen=True, slots=True)
class Piece:
    """A line of text or, with `rows`, a table."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    page: int
    page_width: float
    page_height: float
    size: float = 0
    is_bold: bool = False
    stretches: list[Stretch] = field(default_factory=list)
    rows: list[list[str]] | None = None

    def crosses(self, x: float) -> bool:
        parts: Sequence[Stretch | Piece] = self.stretches or [self]
        return any(part.left < x < part.right for part in parts)


def is_header(line: Piece) -> bool:
    return sum(is_known_header(part.text) for part in line.stretches) > 1


def cell_text(text: str) -> str:
    joined = ""
    for line in text.splitlines():
        joined = (
            f"{joined}\n{line}"
            if joined and Paragraph.typed(line, Place()).is_item
            else unwrap(joined, line)
        )
    return joined.strip()


def with_unruled_tables(pieces: list[Piece]) -> Iterator[Piece]:
    """Such a table is a line of known column names, and the lines whose parts start right under them."""
    header: Piece | None = None
    rows: list[list[str]] = []
    page = 0
    for piece in pieces:
        cells = _cells(piece, header) if header else None
        if cells is None:
            header = piece if is_header(piece) else None
            if header is None:
                yield piece
                continue
            cells, page = [part.text for part in piece.stretches], 0
        if piece.page != page:
            rows, page = [cells], piece.page
            yield replace(piece, rows=rows)  # The lines that follow are added to it.
        elif (
            (cells[0] and not rows[-1][0].endswith("-"))
            or any(map(is_id, cells))
            or is_known_header(rows[-1][0])
        ):
            rows.append(cells)
        else:
            rows[-1] = [
                cell_text(f"{start}\n{end}") for start, end in zip(rows[-1], cells, strict=True)
            ]


def _cells(line: Piece, header: Piece) -> list[str] | None:
    edges = [part.left for part in header.stretches]
    cells = [""] * len(edges)
    for left, _right, text in line.stretches:
        column = max((column for column, edge in enumerate(edges) if edge - 3 <= left), default=0)
        if not cells[column] and abs(left - edges[column]) > 3:
            return None
        cells[column] = f"{cells[column]} {text}".lstrip()
    is_paragraph = (
        cells[0] and not any(cells[1:]) and not cells[0].replace("-", "").isdigit()
    )  # An id's end.
    return None if is_paragraph or not any(cells) or line.size > header.size + 0.6 else cells
