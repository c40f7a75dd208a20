"""Reads the columns in which a tick or a number gives a row its type or its complexity."""

import re

from counting.sheets.layout import SheetLayout
from counting.sheets.terms import COMPLEXITIES, is_blank, is_number, number_in
from counting.sheets.vocabulary import TICKS, UNTICKED
from extraction.formats.tables.sheets import SheetRow
from extraction.text import fold

Cells = dict[str, str]
"""The texts of a row's cells, by role."""

_PRODUCT = re.compile(r"(\d*)[\s_]*[x×*]\s*\d+(?:\s*=[\s\d_]*)?")
_BETWEEN_NAMES = re.compile(r"[\n;；、,，]")


def marked_cells(layout: SheetLayout, row: SheetRow) -> list[Cells]:
    """Gives the row as if it had a column for each role: once for each type that it marks."""
    variants = [layout.cells(row)]
    if not layout.marked:
        return variants
    for role in ("kind", "complexity", "change", "reuse"):
        readings = _marks_for(role, layout, row)
        has_quantity = "quantity" in layout.by_role and "quantity" in variants[0]
        if has_quantity and len(readings) > 1:
            readings = _weight_used(readings, variants[0])
        if (has_quantity or len(variants) > 1) and len(readings) > 1:
            # Which of them is meant cannot be told, and the row is refused for that.
            readings = [{role: " + ".join(marks[role] for marks in readings)}]
        variants = _combined(variants, readings) or variants
    return variants


def _marks_for(role: str, layout: SheetLayout, row: SheetRow) -> list[Cells]:
    """Gives what each of a row's marks for one role says, by its column and by its own cell."""
    readings = []
    for column in layout.marked:
        if role == _main_role(column.marks):
            readings += [column.marks | more for more in _read_mark(column.cell(row), role)]
    return readings


def _weight_used(readings: list[Cells], cells: Cells) -> list[Cells]:
    """Picks the complexity whose weight, times the row's quantity, gives the row's points."""
    quantity = number_in(cells["quantity"])
    points = number_in(cells.get("points", ""))
    if not quantity:
        return []
    for marks in readings:
        if points and number_in(marks.get("quantity", "")) == points / quantity:
            return [marks]
    return readings


def _main_role(marks: Cells) -> str:
    return "kind" if "kind" in marks else next(iter(marks))


def _combined(variants: list[Cells], readings: list[Cells]) -> list[Cells]:
    """Adds one reading to each of a row's functions, or makes a function of each of several."""
    if len(readings) == 1:
        (marks,) = readings
        # The row's own cells overrule its marks, except for the name and the type.
        name_and_kind = {role: cell for role, cell in marks.items() if role in ("name", "kind")}
        return [marks | cells | name_and_kind for cells in variants]
    # The row's points are those of all its functions together.
    shared = {role: cell for role, cell in variants[0].items() if role not in ("points", "weight")}
    return [shared | marks for marks in readings]


def _read_mark(cell: str, role: str) -> list[Cells]:
    """Gives what one cell adds to what its column says. It is empty if the cell is no mark."""
    folded = fold(cell)
    if product := _PRODUCT.fullmatch(folded):  # As in "2 x 3 = 6".
        folded = product[1]
    if is_blank(folded) or folded in UNTICKED or number_in(folded) == 0:
        return []
    if folded in TICKS or number_in(folded) == 1:
        return [{"tick": cell}]
    if role == "kind" and COMPLEXITIES.find(cell):
        return [{"tick": cell, "complexity": cell}]
    if is_number(folded) or role != "kind":
        return [{"quantity": folded}]
    return [{"name": name.strip()} for name in _BETWEEN_NAMES.split(cell) if name.strip()]
