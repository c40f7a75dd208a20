"""Tables that open rightly in Excel, and in which no text becomes a formula."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import chain, islice
from typing import IO, Any

from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.text.width import display_width

_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")
_NUMBERS = (int, float, Decimal)


def write_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], format: str, stream: IO[bytes]
) -> None:
    """Writes "csv" or "xlsx". Numbers stay numbers, None is an empty cell, the rest is text."""
    {"csv": _write_csv, "xlsx": _write_xlsx}[format](header, rows, stream)


def guard(text: str) -> str:
    """Puts an apostrophe before a text that a spreadsheet would take for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _write_csv(header: Sequence[str], rows: Iterable[Sequence[object]], stream: IO[bytes]) -> None:
    # Without the byte order mark, Excel reads the file in the machine's own code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    for row in chain([header], rows):
        writer.writerow(map(_csv_cell, row))


def _csv_cell(cell: object) -> object:
    if cell is None or isinstance(cell, _NUMBERS):
        return cell
    return guard(str(cell))


def _write_xlsx(header: Sequence[str], rows: Iterable[Sequence[object]], stream: IO[bytes]) -> None:
    import xlsxwriter

    rows = iter(rows)
    first = list(islice(rows, 200))
    options = {"constant_memory": True, "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(stream, options) as workbook:
        # With a fixed date, the same rows give the same bytes.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        bold = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#F2F2F2"})
        wrapped = workbook.add_format({"text_wrap": True, "valign": "top"})
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for column in range(len(header)):
            sheet.set_column(column, column, _column_width([header, *first], column))
        for number, row in enumerate(chain([header], first, rows)):
            _write_row(sheet, number, row, wrapped if number else bold)
        sheet.autofilter(0, 0, number, max(len(header) - 1, 0))


def _column_width(rows: Sequence[Sequence[object]], column: int) -> int:
    texts = [str(row[column] or "")[:80] for row in rows if column < len(row)]
    return min(max(map(display_width, texts)) + 4, 80)


def _write_row(sheet: Any, number: int, row: Sequence[object], style: Any) -> None:
    for column, cell in enumerate(row):
        if cell is None or cell == "":
            continue
        if isinstance(cell, _NUMBERS) and not isinstance(cell, bool):
            failed = sheet.write_number(number, column, cell, style)
        else:
            failed = write_text(sheet, number, column, str(cell), style)
        if failed:
            message = _("Row %(row)s does not fit an Excel sheet. Export CSV.")
            raise InputError(message % {"row": number + 1})


def write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> int:
    """Writes a cell that stays text. Returns XlsxWriter's error code, or 0."""
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter copies such a string into the file as markup, unless it is cut into runs.
        return sheet.write_rich_string(
            row, column, text[0], text[1], text[2:], *filter(None, [style])
        )
    return sheet.write_string(row, column, text, style)
