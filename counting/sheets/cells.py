"""Writing to a worksheet, so that only our own formulas ever become formulas."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from extraction.formats.tables.writing import write_text
from extraction.messages import InputError
from extraction.messages import gettext as _


class Formula(NamedTuple):
    """Saved with its value, for viewers that never calculate."""

    text: str
    value: Fraction | int | str


Cell = Formula | Fraction | int | str | None


class Page:
    """A worksheet that is filled from the top, a row at a time."""

    def __init__(self, workbook: Any, name: str) -> None:
        self.workbook, self.sheet, self.rows = workbook, workbook.add_worksheet(name), 0
        self._heading = workbook.add_format(
            {"bold": True, "bottom": 1, "bg_color": "#F2F2F2", "text_wrap": True}
        )
        self._rounded = {
            places: workbook.add_format({"num_format": f"#,##0{'.00' * bool(places)}"})
            for places in (0, 2)
        }

    def add(
        self, cells: Sequence[Cell] = (), *, is_heading: bool = False, places: int | None = None
    ) -> int:
        """Gives the row's number, from 1. `places` rounds only what formulas show."""
        for column, cell in enumerate(cells):
            style = self._heading if is_heading else None
            if isinstance(cell, Formula):
                is_long = isinstance(cell.value, Fraction) and 1000 % cell.value.denominator != 0
                style = style or self._rounded.get(2 if is_long and places is None else places)  # type: ignore[arg-type]
                value = float(cell.value) if isinstance(cell.value, Fraction) else cell.value
                self.sheet.write_formula(self.rows, column, "=" + cell.text, style, value)
            elif isinstance(cell, Fraction | int):
                self.sheet.write_number(self.rows, column, float(cell), style)
            elif cell and write_text(self.sheet, self.rows, column, cell, style):
                raise InputError(
                    _("“%(text)s…” is too long for an Excel cell.") % {"text": cell[:40]}
                )
        self.rows += 1
        return self.rows

    def name(self, name: str, cells: str) -> None:
        """Lets formulas say `Productivity` for $B$7."""
        self.workbook.define_name(name, f"='{self.sheet.name}'!{cells}")
