"""The cells of an Excel workbook, as a person would read them."""

import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime, time
from functools import lru_cache, partial
from io import BytesIO
from typing import IO, Any

from extraction.formats import limits
from extraction.formats.source import ZIP, Source, damaged, protected
from extraction.messages import InputError
from extraction.messages import gettext as _

_ROW = re.compile(rb"<(?:\w+:)?row\b(?:[^>]*?\sr=[\"'](\d{1,12}))?")
_FILLED_CELL = re.compile(
    rb"<(?:\w+:)?c\s(?:[^>]*?\s)??r=[\"']([A-Za-z]{1,9})(\d{1,12})[^>]*(?<!/)>"
)


def sheets(source: Source) -> list[tuple[str, Callable[[], Iterator[tuple[int, list[str]]]]]]:
    import python_calamine as calamine

    if source.head.startswith(ZIP):
        with source.archive() as archive:
            _check_extent(archive)
    try:
        # From memory, so that the file's name does not matter and no handle stays open.
        book = calamine.CalamineWorkbook.from_filelike(BytesIO(source.path.read_bytes()))
    except calamine.PasswordError:
        raise protected() from None
    except calamine.CalamineError:
        raise damaged() from None

    @lru_cache(maxsize=1)
    def load(name: str) -> Any:
        try:
            return book.get_sheet_by_name(name, load_merged_cells=False)
        except calamine.CalamineError:
            raise damaged() from None

    def rows(name: str) -> Iterator[tuple[int, list[str]]]:
        sheet = load(name)
        if sheet.start is None:
            return
        limits.check_rows(sheet.height - 1)
        limits.check_columns(sheet.width)
        margin = [""] * sheet.start[
            1
        ]  # iter_rows keeps the empty rows above the data, but not the columns beside it.
        for number, values in enumerate(sheet.iter_rows(), 1):
            yield (
                number,
                margin + [value if isinstance(value, str) else _shown(value) for value in values],
            )

    found = [
        sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet
    ]
    found.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
    return [(sheet.name, partial(rows, sheet.name)) for sheet in found]


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # Excel's own precision: 3.0 is 3, and 0.1 + 0.2 is 0.3.
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)


def _check_extent(archive: zipfile.ZipFile) -> None:
    """The parser holds a sheet as one rectangle, so a stray cell in a far corner would take all memory."""
    for name in archive.namelist():
        if not name.lower().endswith(".xml") or name.lower().endswith("sharedstrings.xml"):
            continue
        height = width = 0
        with archive.open(name) as member:
            for piece in _whole_rows(member):
                if cells := _FILLED_CELL.findall(piece):
                    letters, numbers = zip(*cells, strict=True)
                    width = max(width, *map(_column_number, set(letters)))
                    height = max(height, *map(int, set(numbers)))
                elif b"v>" in piece or b"is>" in piece:  # Cells need not say where they are.
                    numbers = tuple(_ROW.findall(piece))
                    width = (
                        max(width, *(row.count(b"<c") for row in piece.split(b"row>")))
                        if numbers
                        else width
                    )
                    height = max([height + len(numbers), *map(int, filter(None, numbers))])
                limits.check_rows(height - 1)
                if height * width > limits.MAX_CELLS:
                    message = _(
                        "A sheet reaches over more than %(limit)s cells, which is the limit. "
                        "Delete stray cells far from the table, or split it."
                    )
                    raise InputError(message % {"limit": f"{limits.MAX_CELLS:,}"})


def _whole_rows(member: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while piece := member.read(4 * limits.MEGABYTE):
        whole, end, rest = (rest + piece).rpartition(b"row>")
        limits.check_size(len(rest), limits.MAX_WHOLE_SIZE)
        yield whole + end
    yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))
