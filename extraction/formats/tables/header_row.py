"""Finds the row that names a table's columns."""

import re
from collections.abc import Sequence

from extraction.formats.headers import header_key, is_known_header
from extraction.formats.ids import is_id
from extraction.formats.tables.sheets import SheetRow

_TOP_ROWS = 30
_TOP_ROWS_OF_ONE_COLUMN = 5
_TOO_LONG_FOR_NAME = 25
_NUMBERED_OR_SENTENCE = re.compile(r"^\d|\d$|[.。]$")


def find_header(sample: Sequence[SheetRow]) -> int:
    """Finds the row with the most known names, or one that looks like a header, or gives 0."""
    width = max(len(_filled(row)) for row in sample)
    top = [row for row in sample[:_TOP_ROWS] if len(_filled(row)) > width / 2 or _known(row) > 1]
    if not top:
        return 0
    best = max(top, key=_known)
    first_rows = top[:1] if width > 1 else top[:_TOP_ROWS_OF_ONE_COLUMN]
    if _known(best) > 1 or (_known(best) and best in first_rows):
        return best.number
    if width > 1 and _looks_like_header(top[0], top[1:]):
        return top[0].number
    return 0


def header_cells(sample: Sequence[SheetRow], number: int) -> list[str]:
    return next((row.cells for row in sample if row.number == number), [])


def _known(row: SheetRow) -> int:
    """Counts a row's distinct known names of columns. A row that opens with an id has none."""
    if any(is_id(cell.strip()) for cell in row.cells[:2]):
        return 0
    return len({header_key(cell) for cell in row.cells if is_known_header(cell)})


def _filled(row: SheetRow) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]


def _looks_like_header(row: SheetRow, below: list[SheetRow]) -> bool:
    """Says whether it is a row of short words above rows that say more."""
    cells = _filled(row)
    if not below or any(map(_NUMBERED_OR_SENTENCE.search, cells)):
        return False
    if any(len(cell) >= _TOO_LONG_FOR_NAME for cell in cells):
        return False
    longest = [max(map(len, _filled(other))) for other in below]
    return max(map(len, cells)) < sum(longest) / len(longest)
