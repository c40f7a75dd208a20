"""Puts the lines and tables of a page in reading order, in one column or two."""

from bisect import bisect_right
from statistics import mode

from extraction.formats.pdf.lines import line_of, lines_of, rows_of
from extraction.formats.pdf.pieces import PdfLine, PdfPage, PdfWord, Piece, box_around
from extraction.formats.pdf.unruled import has_known_names

_FEWEST_FULL_LINES = 3
_ON_THE_EDGE = 0.2


def in_reading_order(words: list[PdfWord], others: list[Piece], page: PdfPage) -> list[Piece]:
    """Sets the words into lines, among the tables and labels that were found before."""
    rows = rows_of(words)
    lines = [line_of(row, page) for row in rows]
    middle = _gutter(lines, page)
    if middle is None:
        return sorted([*others, *lines], key=lambda piece: piece.box.top)

    edge = _edge_of_right_column(lines, middle)
    pieces = list(others)
    in_columns = []
    for row, line in zip(rows, lines, strict=True):
        # A line of the left column may run a little into the gutter.
        if _crosses(line, middle) and all(abs(word.left - edge) > _ON_THE_EDGE for word in row):
            pieces.append(line)
        else:
            in_columns += row
    pieces += _column([word for word in in_columns if word.left < middle], page)
    pieces += _column([word for word in in_columns if word.left >= middle], page)
    # What spans the page ends both columns, and they start anew below it.
    breaks = sorted(piece.box.top for piece in pieces if _crosses(piece, middle))

    def position(piece: Piece) -> tuple[int, bool, float]:
        return bisect_right(breaks, piece.box.top), piece.box.left >= middle, piece.box.top

    return sorted(pieces, key=position)


def _gutter(lines: list[PdfLine], page: PdfPage) -> float | None:
    """Finds where two columns of running text part. A table has shorter cells, or a header."""
    full = []
    for line in lines:
        full += [part for part in line.stretches if part.right - part.left > page.width / 4]
    if not full:
        return None
    middle_of_text = (min(part.left for part in full) + max(part.right for part in full)) / 2
    for middle in (page.width / 2, middle_of_text):
        left = sum(part.right <= middle for part in full)
        right = sum(part.left >= middle for part in full)
        if min(left, right) >= _FEWEST_FULL_LINES and left + right > len(full) / 2:
            return None if any(map(has_known_names, lines)) else middle
    return None


def _edge_of_right_column(lines: list[PdfLine], middle: float) -> float:
    starts = []
    for line in lines:
        starts += [part.left for part in line.stretches if part.left >= middle]
    return mode(starts)


def _crosses(piece: Piece, x: float) -> bool:
    if isinstance(piece, PdfLine):
        return any(part.left < x < part.right - piece.size for part in piece.stretches)
    return piece.box.left < x < piece.box.right


def _column(words: list[PdfWord], page: PdfPage) -> list[PdfLine]:
    lines = lines_of(words, page)
    if lines:
        column = box_around([line.box for line in lines])
        for line in lines:
            line.column = column
    return lines
