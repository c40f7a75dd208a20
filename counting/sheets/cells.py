"""Writing to a worksheet, so that only our own formulas ever become formulas."""

from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from extraction.formats.tables.writing import write_text
from extraction.messages import InputError
from extraction.messages import gettext as _

_A4 = 9
_LINE_HEIGHT = 16
_ROW_PADDING = 2
_TALLEST_ROW = 409
_INDENT_ROOM = 2
_WIDE_CHARACTER = 2.2  # in widths of a digit
_HIDE_ON_SCREEN_AND_PAPER = 2
_FOOTER = "&L&9&A&R&9&P / &N"  # In 9 points: the sheet's name at the left, and pages at the right.
_CELL = {"valign": "vcenter", "text_wrap": True, "bottom": 1, "bottom_color": "#D9DEE7"}


class Formula(NamedTuple):
    """A formula with its value, which is saved too, for viewers that never calculate."""

    text: str
    value: Fraction | int | str
    places: int | None = None
    """How many decimals it shows, if not as many as it has."""


CellValue = Formula | Fraction | int | str | None


class CellFormat(Enum):
    BODY = _CELL
    HEADER = _CELL | {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3864"}
    TOTAL = _CELL | {"bold": True, "bg_color": "#EAEEF5"}
    NOTE = {"valign": "vcenter"}  # Its text runs on into the empty cells beside it.


class SheetWriter:
    """A worksheet that is filled from the top, a row at a time, and prints one page wide."""

    def __init__(self, workbook: Any, name: str) -> None:
        self.workbook = workbook
        self.sheet = workbook.add_worksheet(name)
        self.rows = 0
        self._widths: Sequence[float] = ()
        self._formats: dict[tuple[CellFormat, int | None, bool], Any] = {}
        self.sheet.hide_gridlines(_HIDE_ON_SCREEN_AND_PAPER)
        self.sheet.set_paper(_A4)
        self.sheet.fit_to_pages(1, 0)
        self.sheet.set_margins(left=0.4, right=0.4, bottom=0.9)
        self.sheet.set_footer(_FOOTER)

    @property
    def next_row(self) -> int:
        """The number, from 1, that the next row will have."""
        return self.rows + 1

    def add(
        self,
        cells: Sequence[CellValue] = (),
        cell_format: CellFormat = CellFormat.BODY,
        *,
        note: str = "",
    ) -> int:
        """Adds a row, and gives its number, from 1. The `note` stands after the cells."""
        for column, cell in enumerate(cells):
            if isinstance(cell, Formula):
                self._write_formula(column, cell, cell_format)
            elif isinstance(cell, Fraction | int):
                style = self._format(cell_format, _places_of(cell), is_number=True)
                self.sheet.write_number(self.rows, column, float(cell), style)
            else:
                self._write_text(column, cell, self._format(cell_format))
        if note:
            self._write_text(len(cells), note, self._format(CellFormat.NOTE))
        if cell_format is not CellFormat.NOTE:
            self._fit(cells, self._widths)
        self.rows += 1
        return self.rows

    def add_fact(self, label: str, text: str) -> None:
        """Writes a text of any length across all columns but the first."""
        first, *others = self._widths
        style = self._format(CellFormat.BODY)
        self.sheet.merge_range(self.rows, 1, self.rows, len(others), "", style)
        self._write_text(0, label, style)
        self._write_text(1, text, style)
        self._fit([label, text], [first, sum(others)])
        self.rows += 1

    def add_header(self, titles: Sequence[str], *, number_columns: Sequence[int] = ()) -> int:
        """Adds a row of titles, and gives its number. Those above numbers stand to the right."""
        for column, title in enumerate(titles):
            style = self._format(CellFormat.HEADER, is_number=column in number_columns)
            self._write_text(column, title, style)
        self._fit(titles, self._widths)
        self.rows += 1
        return self.rows

    def define_name(self, name: str, cells: str) -> None:
        """Names some cells, so that formulas can say `PricePerPoint` for $B$7."""
        self.workbook.define_name(name, f"='{self.sheet.name}'!{cells}")

    def keep_in_view(self, header: int, columns: int = 0) -> None:
        """Lays a long list out across the page, under a header that stays in view."""
        self.sheet.set_landscape()
        self.sheet.freeze_panes(header, columns)
        self.sheet.repeat_rows(header - 1)

    def set_widths(self, widths: Sequence[float]) -> None:
        self._widths = widths
        for column, width in enumerate(widths):
            self.sheet.set_column(column, column, width)

    def _fit(self, cells: Sequence[CellValue], widths: Sequence[float]) -> None:
        """Makes the row as tall as its text, which only some programs do by themselves."""
        lines = 1
        for cell, width in zip(cells, widths, strict=False):
            if isinstance(cell, str):
                lines = max(lines, _lines_needed(cell, width))
        height = lines * _LINE_HEIGHT + _ROW_PADDING
        self.sheet.set_row(self.rows, min(height, _TALLEST_ROW))

    def _write_formula(self, column: int, cell: Formula, cell_format: CellFormat) -> None:
        value: float | str
        if isinstance(cell.value, str):
            value = cell.value
            style = self._format(cell_format)
        else:
            value = float(cell.value)
            places = _places_of(cell.value) if cell.places is None else cell.places
            style = self._format(cell_format, places, is_number=True)
        self.sheet.write_formula(self.rows, column, f"={cell.text}", style, value)

    def _write_text(self, column: int, text: str | None, style: Any) -> None:
        if not text:
            self.sheet.write_blank(self.rows, column, None, style)
            return
        was_cut_short = write_text(self.sheet, self.rows, column, text, style)
        if was_cut_short:
            raise InputError(_("“%(text)s…” is too long for an Excel cell.") % {"text": text[:40]})

    def _format(
        self, cell_format: CellFormat, places: int | None = None, is_number: bool = False
    ) -> Any:
        key = (cell_format, places, is_number)
        if key not in self._formats:
            settings = {**cell_format.value, "align": "right" if is_number else "left", "indent": 1}
            if places is not None:
                settings["num_format"] = "#,##0.00" if places else "#,##0"
            self._formats[key] = self.workbook.add_format(settings)
        return self._formats[key]


def _places_of(number: Fraction | int) -> int | None:
    """Gives 2 decimal places for a number such as a third, and None for one that ends soon."""
    ends_within_six_places = 10**6 % number.denominator == 0
    return None if ends_within_six_places else 2


def _lines_needed(text: str, column_width: float) -> int:
    room = column_width - _INDENT_ROOM
    return sum(max(1, ceil(_width(line) / room)) for line in text.splitlines())


def _width(text: str) -> float:
    """Measures a text in widths of a digit."""
    if text.isascii():
        return len(text)
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    is_wide = east_asian_width(character) in ("W", "F")
    return _WIDE_CHARACTER if is_wide else 1
