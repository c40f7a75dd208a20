"""Finds the tables that have no rules between their columns.

Such a table starts with a header: a line of known column names, or of short names with a rule
below. The lines whose parts stand under those names belong to it.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from extraction.formats.document.blocks import is_sentence
from extraction.formats.headers import is_known_header
from extraction.formats.ids import is_id, split_id, split_number
from extraction.formats.pdf.pieces import Cell, DrawnPath, Grid, PdfLine, Piece, Stretch

_ALIGNED = 3
_FIELD_LABEL = re.compile(r"[^\W\d][\w ]{1,24}[:：]")
_LONGEST_NAME = 30
_SHORTEST_RULE = 20
_SAME_SIZE = 1.1
# These are in heights of a line's type.
_FURTHEST_RULE = 3
_FURTHEST_NEXT_LINE = 3.2
_ROOM_FOR_A_WORD = 2.2
_GAP_BETWEEN_FIELDS = 2


def mark_rules(pieces: list[Piece], paths: list[DrawnPath]) -> None:
    """Marks each line of a page that has a rule between it and the next one."""
    boxes = [path.box for path in paths]
    rules = [box for box in boxes if box.height < _ALIGNED and box.width > _SHORTEST_RULE]
    for line, below in zip(pieces, [*pieces[1:], None], strict=False):
        if rules and isinstance(line, PdfLine):
            next_top = below.box.top if below else line.page.height
            lowest = min(next_top, line.box.top + _FURTHEST_RULE * line.size)
            width = sum(rule.width for rule in rules if line.box.bottom <= rule.top <= lowest)
            line.has_rule_below = width > max(line.box.width, line.page.width / 8)


def has_known_names(piece: Piece) -> bool:
    """Says whether a line has two or more known names of columns."""
    if not isinstance(piece, PdfLine) or len(piece.stretches) < 2:
        return False
    return sum(is_known_header(part.text) and not _is_field(part) for part in piece.stretches) > 1


def _is_header(line: PdfLine) -> bool:
    if not line.has_rule_below or len(line.stretches) < 2:
        return has_known_names(line)
    return has_known_names(line) or all(map(_is_name, line.stretches))


def _is_name(stretch: Stretch) -> bool:
    text = stretch.text
    if len(text) > _LONGEST_NAME or _is_field(stretch) or is_sentence(text):
        return False
    return any(map(str.isalpha, text)) and not split_id(text)[0] and not split_number(text)[0]


def with_unruled_tables(pieces: list[Piece]) -> Iterator[Piece]:
    """Yields the pieces, with a table in the place of the lines that make one."""
    start = 0
    while start < len(pieces):
        header = pieces[start]
        grids: list[Grid] = []
        end = start + 1
        if isinstance(header, PdfLine) and _is_header(header):
            grids, end = _table_under(header, pieces, end)
        if end > start + 1:
            yield from grids
        else:
            yield header
        start = end


def _table_under(header: PdfLine, pieces: list[Piece], start: int) -> tuple[list[Grid], int]:
    """Gives the table's part on each page, and the position of the piece after it."""
    edges = [stretch.left for stretch in header.stretches]
    names = [[_part(header, [stretch])] for stretch in header.stretches]
    grids = [Grid(header.box, header.page, edges, [names])]
    above = header
    for position in range(start, len(pieces)):
        line = pieces[position]
        row = grids[-1].rows[-1]
        if not isinstance(line, PdfLine):
            return grids, position
        cells = _cells(line, header, row)
        if cells is None:
            return grids, position
        if not any(cells[1:]) and (above.has_rule_below or not _ends_first_cell(row, line)):
            return grids, position
        if line.page != above.page:
            grids.append(Grid(line.box, line.page, edges, [cells]))
        elif above is header or above.has_rule_below or _starts_row(cells, row):
            grids[-1].rows.append(cells)
        else:
            for cell, more in zip(row, cells, strict=True):
                cell += more
        above = line
    return grids, len(pieces)


def _starts_row(cells: list[Cell], above: list[Cell]) -> bool:
    if any(is_id(cell[0].text) for cell in cells if cell):
        return True
    if not cells[0]:
        return False
    is_shorter = sum(map(bool, cells)) < sum(map(bool, above))
    return not (is_shorter and _ends_first_cell(above, cells[0][0]))


def _ends_first_cell(row: list[Cell], line: PdfLine) -> bool:
    """Says whether the line is the rest of the row's first cell, which had no more room."""
    cell, beside = row[:2]
    if not cell or not beside or line.box.right > beside[0].box.left:
        return False
    if cell[-1].text.endswith("-"):
        return True
    is_near = 0 < line.box.top - cell[-1].box.top < _FURTHEST_NEXT_LINE * line.size
    is_full = beside[0].box.left - cell[-1].box.right < _ROOM_FOR_A_WORD * line.size
    return is_near and is_full and line.is_bold == cell[-1].is_bold and not line.text.isdecimal()


def _cells(line: PdfLine, header: PdfLine, above: list[Cell]) -> list[Cell] | None:
    """Gives the line's parts under the header's, or None if it is no part of the table."""
    if line.is_label or line.size > header.size + _SAME_SIZE:
        return None
    columns: list[list[Stretch]] = [[] for _name in header.stretches]
    for stretch in line.stretches:
        overlaps = [_overlap(stretch, name) for name in header.stretches]
        if sum(overlap > 0 for overlap in overlaps) > 1:
            return None
        column = overlaps.index(max(overlaps))
        # Under a centred name, a short line can be nearer to the name on its left.
        for other, cell in enumerate(above):
            if cell and abs(cell[0].box.left - stretch.left) < 1:
                column = other
        columns[column].append(stretch)
    is_aligned = any(_is_aligned(line.stretches[0], name) for name in header.stretches)
    if not is_aligned and not header.has_rule_below:
        return None
    cells: list[Cell] = []
    for stretches in columns:
        cells.append([_part(line, stretches)] if stretches else [])
    return cells


def _overlap(stretch: Stretch, other: Stretch) -> float:
    """Gives the width that two stretches share, or the gap between them as a negative number."""
    return min(stretch.right, other.right) - max(stretch.left, other.left)


def _is_aligned(stretch: Stretch, name: Stretch) -> bool:
    off_centre = abs(stretch.left + stretch.right - name.left - name.right) / 2
    return min(abs(stretch.left - name.left), off_centre) <= _ALIGNED


def with_fields_apart(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Makes a line of each field where a form sets several side by side, far apart."""
    for piece in pieces:
        if not isinstance(piece, PdfLine) or not _is_field(piece.stretches[0]):
            yield piece
            continue
        fields = [[piece.stretches[0]]]
        for stretch in piece.stretches[1:]:
            gap = stretch.left - fields[-1][-1].right
            if _is_field(stretch) and gap > _GAP_BETWEEN_FIELDS * piece.size:
                fields.append([])
            fields[-1].append(stretch)
        if len(fields) == 1:
            yield piece
        else:
            yield from (_part(piece, field) for field in fields)


def _is_field(stretch: Stretch) -> bool:
    return _FIELD_LABEL.match(stretch.text) is not None


def _part(line: PdfLine, stretches: list[Stretch]) -> PdfLine:
    box = line.box._replace(left=stretches[0].left, right=stretches[-1].right)
    text = " ".join(stretch.text for stretch in stretches)
    return replace(line, text=text, box=box, stretches=stretches, column=box)
