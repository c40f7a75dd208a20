"""Cells that were copied from a spreadsheet, as the clipboard holds them."""

from collections.abc import Sequence
from io import StringIO

from counting.sheets.blocks import SheetBlock
from counting.sheets.layout import find_layout
from counting.sheets.options import SheetOptions
from counting.sheets.reading import CountSheet, preview_rows
from counting.sheets.rows import FunctionRow
from counting.sheets.terms import CHANGES, COMPLEXITIES, REUSES, is_blank, kind_of, role_of
from extraction.formats.tables.delimited import split_rows
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import gettext as _

_ROWS_ABOVE_A_HEADER = 20


def pasted_rows(text: str) -> list[SheetRow]:
    """Splits pasted text into rows. Empty ones are kept, so that the others land in place."""
    lines = split_rows(StringIO(text, newline=""), "\t")
    rows = []
    for number, (_line, cells) in enumerate(lines, 1):
        rows.append(SheetRow(number, [cell.strip() for cell in cells] or [""]))
    return rows


def has_header(rows: Sequence[SheetRow]) -> bool:
    """Says whether a row of titles comes before the first row that has a type."""
    for row in rows[:_ROWS_ABOVE_A_HEADER]:
        titles = set(map(role_of, row.cells)) - {None}
        kinds = set(map(kind_of, row.cells)) - {None}
        if len(kinds) == 1:
            return False
        if len(titles) + len(kinds) > 1:
            return True
    return False


def read_cells(row: SheetRow, roles: Sequence[str]) -> dict[str, object]:
    """Gives the value of each cell by its role: None for a blank. An empty role is skipped."""
    cells = {role: cell for role, cell in zip(roles, row.cells, strict=False) if role}
    filled = {role: cell for role, cell in cells.items() if not is_blank(cell)}
    reader = FunctionRow(filled, _("Row %(row)s") % {"row": row.number})
    values: dict[str, object] = dict.fromkeys(cells)
    for role in filled:
        values[role] = reader.value(role)
    return values


def read_list(rows: Sequence[SheetRow], *, levels: str) -> CountSheet:
    """Reads whole functions. With no header, low and high mean `levels`: reuse or complexity."""
    filled = [row for row in rows if any(row.cells)]
    options = SheetOptions()
    if not has_header(filled):
        options = SheetOptions(header_row=0, columns=_columns_by_content(filled, levels))
    return preview_rows({"": filled}, options)


def _columns_by_content(rows: list[SheetRow], levels: str) -> dict[str, str]:
    """Gives, by role, the letters of the columns that hold only changes or only levels."""
    lookups = {"change": CHANGES, levels: REUSES if levels == "reuse" else COMPLEXITIES}
    letters: dict[str, str] = {}
    for column in find_layout(SheetBlock([], rows), {}).columns:
        for role, lookup in lookups.items():
            if all(map(lookup.find, column.sample)):
                letters.setdefault(role, column.letter)
    return letters
