"""Puts the lines and tables of PDF pages back together as headings, paragraphs and whole tables."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from extraction.formats.document import Block, Paragraph, Table
from extraction.formats.document.blocks import is_sentence, unwrap
from extraction.formats.document.fields import id_field, role, split_field
from extraction.formats.ids import split_id
from extraction.formats.passages import Place
from extraction.formats.pdf.pieces import Piece, with_unruled_tables
from extraction.text.width import is_wide

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(page |第 ?)?\d+( ?(of|/) ?\d+| ?页([ /，,]*共 ?\d+ ?页)?)?[-–— ]*", re.IGNORECASE
)
_MARGIN = 0.1


def at_page(number: int) -> Place:
    return Place(page=number)


def flow(pieces: list[Piece]) -> list[Block]:
    pieces = list(with_unruled_tables(_without_running_heads(pieces)))
    lines = [piece for piece in pieces if piece.rows is None]
    measures = _Measures(lines)
    blocks: list[Block] = []
    for above, piece in zip([None, *pieces], pieces, strict=False):
        last = blocks[-1] if blocks else None
        if piece.rows is not None:
            runs_on = above is not None and above.page < piece.page
            if not (
                runs_on
                and isinstance(last, Table)
                and _extend(last, piece.rows, at_page(piece.page))
            ):
                blocks.append(Table(list(piece.rows), [at_page(piece.page)] * len(piece.rows)))
            continue
        paragraph = Paragraph.typed(
            piece.text, at_page(piece.page), measures.level(piece), is_bold=piece.is_bold
        )
        if (
            above
            and isinstance(last, Paragraph)
            and measures.continues(last, above, piece, paragraph)
        ):
            last.text = unwrap(last.text, piece.text)
        else:
            if (
                paragraph.level
                and (bare := re.match(r"(\d{1,2}) +(\D.*)", paragraph.text))
                and not paragraph.number
            ):
                paragraph.number, paragraph.text = bare.groups()
            blocks.append(paragraph)
    return blocks


def _without_running_heads(pieces: list[Piece]) -> list[Piece]:
    """A page's header or footer stands near its edge, and in the same place on other pages."""

    def mark(piece: Piece) -> tuple[str, int] | None:
        if _MARGIN * piece.page_height < piece.top < (1 - _MARGIN) * piece.page_height:
            return None
        paragraph = Paragraph.typed(piece.text, Place())
        is_counted = (
            split_id(paragraph.text)[0]
            or id_field(paragraph)
            or paragraph.number
            or is_sentence(piece.text)
        )
        return piece.text if is_counted else re.sub(r"\d+", "#", piece.text), round(piece.top / 4)

    marks = [mark(piece) for piece in pieces]
    counts, pages = Counter(marks), len({piece.page for piece in pieces})
    return [
        piece
        for piece, mark in zip(pieces, marks, strict=True)
        if mark is None
        or not (counts[mark] >= max(2, pages / 2) or _PAGE_NUMBER.fullmatch(piece.text))
    ]


def _extend(table: Table, rows: list[list[str]], place: Place) -> bool:
    """Adds the part of a table that is on the next page, if these rows are that."""
    if len(rows[0]) != len(table.rows[0]) or (
        rows[0] != table.rows[0] and rows[0][0] and rows[0][0] == table.rows[0][0]
    ):
        return False
    rows = rows[1:] if rows[0] == table.rows[0] else rows
    if rows and not rows[0][0] and table.rows[-1][0]:  # The page ended in the middle of a row.
        table.rows[-1] = [
            unwrap(start, end).strip() for start, end in zip(table.rows[-1], rows[0], strict=True)
        ]
        rows = rows[1:]
    table.rows.extend(rows)
    table.places.extend([place] * len(rows))
    return True


class _Measures:
    """The size, the right margin and the line spacing of the document's running text."""

    def __init__(self, lines: list[Piece]) -> None:
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self.size = max(sizes, key=sizes.__getitem__, default=0)
        body = [
            line for line in lines if line.size == self.size and any(map(str.isalpha, line.text))
        ]
        self.left = min((line.left for line in body), default=0)
        self.right = max((line.right for line in body), default=0)
        wrapped = [
            below.top - line.top
            for line, below in pairwise(body)
            if line.page == below.page and self._is_full(line, below) and not is_sentence(line.text)
        ]
        self.spacing = median(wrapped) if wrapped else 1.3 * self.size

    def level(self, line: Piece) -> int:
        return (
            max(1, 90 - round(line.size * 2))
            if line.size > self.size * 1.12 and len(line.text) < 120
            else 0
        )

    def _is_full(self, line: Piece, below: Piece) -> bool:
        """Whether the next line's first word would not have fitted."""
        first = 2 if is_wide(below.text[0]) else len(below.text.split()[0]) + 1
        needed = (below.right - below.left) / len(below.text) * first
        margin = max(min(self.right, line.page_width - self.left), line.page_width - self.left - 50)
        return line.right + needed > margin - 2 * line.size

    def continues(self, last: Paragraph, above: Piece, line: Piece, paragraph: Paragraph) -> bool:
        if (
            abs(above.size - line.size) > 0.6
            or above.is_bold != line.is_bold
            or not any(map(str.isalpha, above.text))
        ):
            return False
        if above.page == line.page and line.top - above.top > self.spacing * 1.15 * max(
            1, line.size / self.size
        ):
            return False
        if paragraph.is_item or role(split_field(line.text)[0]) or "...." in above.text:
            return False
        if not is_sentence(above.text) and line.text[0].islower():
            return True
        if paragraph.number or split_id(paragraph.text)[0]:
            return False
        is_next_column = above.page < line.page or line.top < above.top
        # Where requirements have ids, the next one would have begun with its own.
        starts_anew = (is_next_column and not split_id(last.text)[0]) or (
            is_wide(line.text[0]) and line.left > self.left + line.size and above.left < line.left
        )
        return self._is_full(above, line) and not (is_sentence(above.text) and starts_anew)
