"""Makes whole tables of their parts on each page."""

from itertools import pairwise
from operator import attrgetter

from extraction.formats.document import Table
from extraction.formats.document.blocks import is_sentence
from extraction.formats.ids import is_id
from extraction.formats.passages import Place
from extraction.formats.pdf.pieces import Cell, Grid
from extraction.formats.pdf.spelling import Joiner
from extraction.formats.pdf.wrapping import wraps_in_cell

_SAME_EDGE = 4
_LONGEST_LABEL = 12  # A shorter line, alone in its cell, did not wrap.


def extend(table: Grid, part: Grid) -> bool:
    """Adds the part that is on the next page to the table, if it is the table's."""
    rows = _in_columns_of(table, part)
    if rows is None:
        return False
    header = _words(table.rows[0])
    first = _words(rows[0])
    if first == header:
        rows = rows[1:]
    elif first[0] and first[0] == header[0]:  # The next form of the same kind.
        return False
    if rows and _is_rest_of(table.rows[-1], rows[0]):
        for cell, rest in zip(table.rows[-1], rows.pop(0), strict=True):
            cell += rest
    table.rows += rows
    return True


def _words(row: list[Cell]) -> list[str]:
    return ["".join(map(attrgetter("text"), cell)) for cell in row]


def _in_columns_of(table: Grid, part: Grid) -> list[list[Cell]] | None:
    """Lays the part's rows out in the table's columns, or gives None if they do not fit.

    It has fewer columns than the table if cells are merged in all its rows.
    """
    if len(part.edges) == len(table.edges):
        return list(part.rows)
    columns = []
    for edge in part.edges:
        near = [at for at, other in enumerate(table.edges) if abs(other - edge) < _SAME_EDGE]
        if not near or near[0] in columns:
            return None
        columns.append(near[0])
    rows = []
    for row in part.rows:
        cells = dict(zip(columns, row, strict=True))
        rows.append([cells.get(column, []) for column in range(len(table.edges))])
    return rows


def _is_rest_of(above: list[Cell], row: list[Cell]) -> bool:
    """Says whether the page ended in the middle of a row."""
    if any(is_id(text) for text in _words(row)) and any(is_id(text) for text in _words(above)):
        return False
    pairs = [(start, rest) for start, rest in zip(above, row, strict=True) if start and rest]
    if above[0] and row[0]:
        return all(len(start) > 1 and _breaks_off(start, rest) for start, rest in pairs)
    if len(pairs) == 1:
        return True
    # The first cell may also be blank because it is merged with the one above.
    broken = sum(_breaks_off(start, rest) for start, rest in pairs)
    return broken > len(pairs) / 2


def _breaks_off(start: Cell, rest: Cell) -> bool:
    """Says whether a cell's text stops in mid-sentence, and goes on in the other."""
    is_long = len(start) + len(rest) > 2 or len(start[-1].text) > _LONGEST_LABEL
    return is_long and not is_sentence(start[-1].text) and wraps_in_cell(start[-1], rest[0])


def as_table(grid: Grid, joiner: Joiner) -> Table:
    table = Table([], [])
    for row in grid.rows:
        table.rows.append([_text(cell, joiner) for cell in row])
        table.places.append(Place(page=min(cell[0].page.number for cell in row if cell)))
    return table


def _text(cell: Cell, joiner: Joiner) -> str:
    if not cell:
        return ""
    paragraphs = [cell[0].text]
    for above, line in pairwise(cell):
        if wraps_in_cell(above, line):
            paragraphs[-1] = joiner.join(paragraphs[-1], line.text, is_narrow=True)
        else:
            paragraphs.append(line.text)
    return "\n".join(paragraphs)
