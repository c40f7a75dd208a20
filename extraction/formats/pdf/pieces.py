"""The lines and tables on a PDF's pages, and the tables among them that are drawn without rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from extraction.formats.document.blocks import Paragraph, unwrap
from extraction.formats.headers import is_known_header
from extraction.formats.ids import is_id


@dataclass(slots=True)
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
    stretches: list[tuple[float, str]] = field(default_factory=list)
    """The parts of a line between wide gaps, each with its left edge."""
    rows: list[list[str]] | None = None


def cell_text(text: str) -> str:
    joined = ""
    for line in text.splitlines():
        joined = f"{joined}\n{line}" if joined and Paragraph.typed(line, "").is_item else unwrap(joined, line)
    return joined.strip()


def with_unruled_tables(pieces: list[Piece]) -> Iterator[Piece]:
    """Such a table is a line of known column names, and the lines whose parts start right under them."""
    header: Piece | None = None
    rows: list[list[str]] = []
    page = 0
    for piece in pieces:
        cells = _cells(piece, header) if header else None
        if cells is None:
            is_header = sum(is_known_header(text) for _left, text in piece.stretches) > 1
            header = piece if is_header else None
            if not is_header:
                yield piece
                continue
            cells, page = [text for _left, text in piece.stretches], 0
        if piece.page != page:
            rows, page = [cells], piece.page
            yield replace(piece, rows=rows)  # The lines that follow are added to it.
        elif (cells[0] and not rows[-1][0].endswith("-")) or any(map(is_id, cells)) or is_known_header(rows[-1][0]):
            rows.append(cells)
        else:
            rows[-1] = [cell_text(f"{start}\n{end}") for start, end in zip(rows[-1], cells, strict=True)]


def _cells(line: Piece, header: Piece) -> list[str] | None:
    edges = [left for left, _text in header.stretches]
    cells = [""] * len(edges)
    for left, text in line.stretches:
        column = max((column for column, edge in enumerate(edges) if edge - 3 <= left), default=0)
        if not cells[column] and abs(left - edges[column]) > 3:
            return None
        cells[column] = f"{cells[column]} {text}".lstrip()
    is_paragraph = cells[0] and not any(cells[1:]) and not cells[0].replace("-", "").isdigit()  # An id's end.
    return None if is_paragraph or not any(cells) or line.size > header.size + 0.6 else cells
