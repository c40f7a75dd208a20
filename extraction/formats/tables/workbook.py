"""The cells of an Excel workbook, as a person would read them."""

import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime, time
from functools import partial
from io import BytesIO
from itertools import islice
from typing import IO, Any, NamedTuple

from extraction.formats import limits
from extraction.formats.headers import rank
from extraction.formats.source import ZIP, Source, damaged, protected
from extraction.formats.tables import number_formats
from extraction.formats.tables.number_formats import IdFormat
from extraction.messages import InputError
from extraction.messages import gettext as _

_ROW = re.compile(rb"<(?:\w+:)?row\b(?:[^>]*?\sr=[\"'](\d{1,12}))?")
_FILLED_CELL = re.compile(
    rb"<(?:\w+:)?c\s(?:[^>]*?\s)??r=[\"']([A-Za-z]{1,9})(\d{1,12})[^>]*(?<!/)>"
)
_HEADER_ROWS = 30

NumberedRows = Iterator[tuple[int, list[str]]]


class _Loaded(NamedTuple):
    name: str
    sheet: Any
    formats: dict[int, dict[int, IdFormat]]
    """By the column's place in the sheet's rows, and the row's number."""


def sheets(source: Source) -> list[tuple[str, Callable[[], NumberedRows]]]:
    """Gives the name of each sheet, hidden ones last, and a function that gives its rows."""
    book = _Book(source)
    return [(name, partial(book.rows, name)) for name in book.sheet_names()]


class _Book:
    def __init__(self, source: Source) -> None:
        import python_calamine as calamine

        # From memory, so that the file's name does not matter and no handle stays open.
        self._data = source.path.read_bytes()
        self._formats = {}
        if source.head.startswith(ZIP):
            with source.archive() as archive:
                _check_extent(archive)
                self._formats = number_formats.id_formats(archive)
        try:
            self._book = calamine.CalamineWorkbook.from_filelike(BytesIO(self._data))
        except calamine.PasswordError:
            raise protected() from None
        except calamine.CalamineError:
            raise damaged() from None
        self._loaded: _Loaded | None = None

    def sheet_names(self) -> list[str]:
        from python_calamine import SheetTypeEnum, SheetVisibleEnum

        every_kind = self._book.sheets_metadata
        found = [sheet for sheet in every_kind if sheet.typ == SheetTypeEnum.WorkSheet]
        found.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        return [sheet.name for sheet in found]

    def rows(self, name: str) -> NumberedRows:
        _name, sheet, formats = self._load(name)
        if sheet.start is None:
            return
        # The parser keeps the empty rows above the data, but not the columns beside it.
        margin = [""] * sheet.start[1]
        for number, values in enumerate(sheet.iter_rows(), 1):
            cells = [value if isinstance(value, str) else _shown(value) for value in values]
            for column, by_row in formats.items():
                if number in by_row and type(values[column]) in (int, float):
                    cells[column] = by_row[number].show(values[column]) or cells[column]
            yield number, margin + cells

    def _load(self, name: str) -> _Loaded:
        """Parses a sheet, and keeps only the last one in memory."""
        from python_calamine import CalamineError

        if self._loaded is None or self._loaded.name != name:
            try:
                sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            except CalamineError:
                raise damaged() from None
            limits.check_rows(sheet.height - 1)
            limits.check_columns(sheet.width)
            self._loaded = _Loaded(name, sheet, self._formats_in(name, sheet))
        return self._loaded

    def _formats_in(self, name: str, sheet: Any) -> dict[int, dict[int, IdFormat]]:
        if not self._formats or sheet.start is None:
            return {}
        with zipfile.ZipFile(BytesIO(self._data)) as archive:
            part = number_formats.sheet_part(archive, name)
            if part is None:
                return {}
            with archive.open(part) as member:
                cells = number_formats.formatted_cells(
                    _whole_rows(member), self._formats, _id_columns(sheet)
                )
        formats = {}
        for letters, by_row in cells.items():
            column = _column_number(letters) - 1 - sheet.start[1]
            if 0 <= column < sheet.width:
                formats[column] = by_row
        return formats


def _id_columns(sheet: Any) -> list[str]:
    """Gives the letters of the first column, and of those that have an id's header."""
    from xlsxwriter.utility import xl_col_to_name

    columns = {0}
    for values in islice(sheet.iter_rows(), sheet.start[0] + _HEADER_ROWS):
        for column, value in enumerate(values):
            if isinstance(value, str) and rank(value, "id") is not None:
                columns.add(column)
    return [xl_col_to_name(sheet.start[1] + column) for column in sorted(columns)]


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # Excel's own precision: 3.0 is 3, and 0.1 + 0.2 is 0.3.
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)


def _check_extent(archive: zipfile.ZipFile) -> None:
    """Refuses a sheet with a far stray cell. The parser holds a sheet as one rectangle."""
    for name in archive.namelist():
        if name.lower().endswith(".xml") and not name.lower().endswith("sharedstrings.xml"):
            with archive.open(name) as member:
                _check_sheet(member)


def _check_sheet(member: IO[bytes]) -> None:
    height = 0
    width = 0
    for piece in _whole_rows(member):
        if cells := _FILLED_CELL.findall(piece):
            letters, numbers = zip(*cells, strict=True)
            width = max(width, *map(_column_number, set(letters)))
            height = max(height, *map(int, set(numbers)))
        elif b"v>" in piece or b"is>" in piece:
            # Cells need not say where they are.
            rows = _ROW.findall(piece)
            if rows:
                width = max(width, *(row.count(b"<c") for row in piece.split(b"row>")))
                height = max([height + len(rows), *map(int, filter(None, rows))])
        limits.check_rows(height - 1)
        if height * width > limits.MAX_CELLS:
            message = _(
                "A sheet reaches over more than %(limit)s cells, which is the limit. "
                "Delete stray cells far from the table, or split it."
            )
            raise InputError(message % {"limit": f"{limits.MAX_CELLS:,}"})


def _whole_rows(member: IO[bytes]) -> Iterator[bytes]:
    """Yields a sheet's XML in large pieces, each cut at the end of a row."""
    rest = b""
    while piece := member.read(4 * limits.MEGABYTE):
        whole, end, rest = (rest + piece).rpartition(b"row>")
        limits.check_size(len(rest), limits.MAX_WHOLE_SIZE)
        yield whole + end
    yield rest


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number
