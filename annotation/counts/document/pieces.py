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
MARK = '<mark class="{look}" data-span="[{start}, {end}]">{words}</mark>'


class Mark(NamedTuple):
    start: int
    end: int
    look: str


class Piece(NamedTuple):
    text: str
    start: int | None
    """None for what the text leaves out, such as an id or a priority."""

    def holds(self, mark: Mark) -> bool:
        if self.start is None:
            return False
        return self.start < mark.end and mark.start < self.start + len(self.text)


def pieces_of(text: str, cells: Sequence[str]) -> list[Piece]:
    """Finds each cell in the text. The longest go first, since a short one may stand in them."""
    pieces = [Piece(cell, None) for cell in cells]
    taken: list[Span] = []
    for at in sorted(range(len(cells)), key=lambda at: -len(cells[at])):
        if span := _free_place(text, cells[at], taken):
            pieces[at] = Piece(cells[at], span.start)
            taken.append(span)
        elif text and not taken and cells[at].endswith(text):
            # The cell opens with the requirement's id, which its text is without.
            pieces[at] = Piece(text, 0)
            taken.append(Span(0, len(text)))
    return pieces


def _free_place(text: str, cell: str, taken: Sequence[Span]) -> Span | None:
    start = text.find(cell) if cell else -1
    while start >= 0:
        span = Span(start, start + len(cell))
        opens = start == 0 or text.endswith(OPENINGS, 0, start)
        closes = span.end == len(text) or text.startswith(CLOSINGS, span.end)
        if opens and closes and span.is_clear_of(taken):
            return span
        start = text.find(cell, start + 1)
    return None


def drawn(piece: Piece, marks: Sequence[Mark]) -> SafeString:
    """Takes the marks in order. Of two that overlap, it shows the first."""
    if piece.start is None:
        return format_html('<span class="text">{}</span>', piece.text)
    html = []
    done = 0
    for mark in filter(piece.holds, marks):
        start = max(mark.start - piece.start, 0)
        if start < done:
            continue
        html.append(_exactly(piece.text[done:start]))
        done = mark.end - piece.start
        words = _exactly(piece.text[start:done])
        html.append(format_html(MARK, words=words, **mark._asdict()))
    html.append(_exactly(piece.text[done:]))
    whole = mark_safe("".join(html))
    return format_html('<span class="text" data-start="{}">{}</span>', piece.start, whole)


def _exactly(text: str) -> SafeString:
    """A browser drops a bare carriage return or NUL, which would shift every later offset."""
    return mark_safe(escape(text).replace("\r", "&#13;").replace("\0", "\ufffd"))
