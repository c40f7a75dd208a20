"""Draws a passage's text in pieces, each of which knows where it stands in that text.

Spans are offsets into the text, while the page shows a row as cells and a form as fields.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from extraction.records import Span

# What the readers put round a cell or a field, when they join them into one text.
OPENINGS = ("\n", "| ", ": ", "：")
CLOSINGS = ("\n", " |")
MARK = '<mark class="{style}" data-span="[{start}, {end}]">{words}</mark>'


class TextMark(NamedTuple):
    """Words to mark in a passage, and the CSS class to mark them with."""

    start: int
    end: int
    style: str


class Piece(NamedTuple):
    """A cell, a field or a whole text, and where it begins in its passage's text."""

    text: str
    start: int | None
    """None for what the text leaves out, such as an id or a priority."""

    def overlaps(self, mark: TextMark) -> bool:
        if self.start is None:
            return False
        return self.start < mark.end and mark.start < self.start + len(self.text)


def find_pieces(text: str, cells: Sequence[str]) -> list[Piece]:
    """Finds each cell in the text. The longest go first, since a short one may stand in them."""
    pieces = [Piece(cell, None) for cell in cells]
    taken: list[Span] = []
    longest_first = sorted(enumerate(cells), key=lambda numbered: -len(numbered[1]))
    for at, cell in longest_first:
        if span := _free_place(text, cell, taken):
            pieces[at] = Piece(cell, span.start)
            taken.append(span)
        elif text and not taken and cell.endswith(text):
            # The cell opens with the requirement's id, which its text is without.
            pieces[at] = Piece(text, 0)
            taken.append(Span(0, len(text)))
    return pieces


def _free_place(text: str, cell: str, taken: Sequence[Span]) -> Span | None:
    """Finds where the text has this as a whole cell, clear of the places that are taken."""
    start = text.find(cell) if cell else -1
    while start >= 0:
        span = Span(start, start + len(cell))
        opens = start == 0 or text.endswith(OPENINGS, 0, start)
        closes = span.end == len(text) or text.startswith(CLOSINGS, span.end)
        if opens and closes and span.is_clear_of(taken):
            return span
        start = text.find(cell, start + 1)
    return None


def draw_piece(piece: Piece, marks: Sequence[TextMark]) -> SafeString:
    """Writes a piece as HTML. The marks must be sorted, and of two that overlap the first shows."""
    if piece.start is None:
        return format_html('<span class="text">{}</span>', piece.text)
    html = []
    drawn_up_to = 0
    for mark in filter(piece.overlaps, marks):
        start = max(mark.start - piece.start, 0)
        if start < drawn_up_to:
            continue
        html.append(_escape_exactly(piece.text[drawn_up_to:start]))
        drawn_up_to = mark.end - piece.start
        words = _escape_exactly(piece.text[start:drawn_up_to])
        html.append(format_html(MARK, words=words, **mark._asdict()))
    html.append(_escape_exactly(piece.text[drawn_up_to:]))
    whole = mark_safe("".join(html))
    return format_html('<span class="text" data-start="{}">{}</span>', piece.start, whole)


def _escape_exactly(text: str) -> SafeString:
    """Escapes text, and keeps a browser from dropping a carriage return or NUL from it.

    That would shift every later offset.
    """
    return mark_safe(escape(text).replace("\r", "&#13;").replace("\0", "\ufffd"))
