"""Finds the row that names a table's columns."""

import re
from collections.abc import Sequence

from extraction.formats.headers import header_key, is_known_header
from extraction.formats.ids import is_id
from extraction.formats.tables.sheets import SheetRow

_TOP_ROWS = 30


def find_header(sample: Sequence[SheetRow]) -> int:
    """The number of the row with the most known names, or that looks like a header; else 0."""
    width = max(len(_filled(row)) for row in sample)
    top = [row for row in sample[:_TOP_ROWS] if len(_filled(row)) > width / 2 or _known(row) > 1]
    if not top:
        return 0
    best = max(top, key=_known)
    first_rows = top[:1] if width > 1 else top[:5]
    if _known(best) > 1 or (_known(best) and best in first_rows):
        return best.number
    return top[0].number if width > 1 and _looks_like_header(top[0], top[1:]) else 0


def header_cells(sample: Sequence[SheetRow], number: int) -> list[str]:
    return next((row.cells for row in sample if row.number == number), [])


def _known(row: SheetRow) -> int:
    if any(is_id(cell.strip()) for cell in row.cells[:2]):
        return 0
    return len({header_key(cell) for cell in row.cells if is_known_header(cell)})


def _filled(row: SheetRow) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]


def _looks_like_header(row: SheetRow, below: list[SheetRow]) -> bool:
    """With no known name, a header is a row of short words above rows that say more."""
    cells = _filled(row)
    if not below or any(len(cell) >= 25 or re.search(r"^\d|\d$|[.。]$", cell) for cell in cells):
        return False
    longest = [max(map(len, _filled(other))) for other in below]
    return max(map(len, cells)) < sum(longest) / len(longest)
