"""Lists of DF names: a developer's list, a dictionary, or what someone typed or pasted."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice, pairwise
from typing import NamedTuple

from extraction.formats import limits
from extraction.formats.detection import detect_format
from extraction.formats.headers import columns_for, header_key, is_known_header
from extraction.formats.ids import is_id, split_id, split_number
from extraction.formats.options import AUTOMATIC
from extraction.formats.reading import read_records, storable
from extraction.formats.source import FilePath, Source
from extraction.formats.tables import delimited
from extraction.formats.tables.sheets import SheetRow, sheets_of
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.records import MAX_NAME_LENGTH, Record

_TYPES = {
    "ilf": "ILF",
    "internallogicalfile": "ILF",
    "内部逻辑文件": "ILF",
    "eif": "EIF",
    "elf": "EIF",
    "externalinterfacefile": "EIF",
    "externallogicalfile": "EIF",
    "外部接口文件": "EIF",
    "外部逻辑文件": "EIF",
    "ei": "EI",
    "外部输入": "EI",
    "eo": "EO",
    "外部输出": "EO",
    "eq": "EQ",
    "外部查询": "EQ",
}
_LONGEST_BARE_NAME = 40
_LONGEST_TYPE = 39
_LONGEST_HEADER = 60
_LINES_FOR_DELIMITER = 200
# How far down a header may stand.
_TOP_OF_SHEET = 30
_TOP_OF_TYPED_TEXT = 5
_TOP_FOR_LONE_HEADER = 4
_NAME_HEADER = re.compile(
    r"(function|entity|file|logicalfile)?names?|terms?|entity|(功能点?)?(计数项)?名称|实体|术语|词条|逻辑文件"
)
_TYPE_AFTER = re.compile(r"(?:[(（\[]|[\s:：])(ILF|EIF|ELF|EI|EO|EQ)[)）\]]?$", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*+]\s+|[•·●▪]\s*)")


class ListedName(NamedTuple):
    """`type` is ILF, EIF, EI, EO, EQ or ""."""

    name: str
    requirement_id: str = ""
    type: str = ""


def read_names(path: FilePath, *, name: str | None = None) -> list[ListedName]:
    source = Source.at(path, name)
    format = detect_format(source)
    if format in ("text", "markdown"):
        return parse_names(source.whole_text(source.encoding()))
    if format in ("csv", "xlsx"):
        return _distinct(_names_in(_rows_of_best_sheet(source)))
    if format in ("json", "conll", "brat"):
        records = read_records(path, name=name)
        return _distinct(_names_of(records, may_be_bare=format == "json"))
    raise InputError(
        _("A list of names must be text, CSV or xlsx. Copy the names into one of those.")
    )


def _rows_of_best_sheet(source: Source) -> Iterable[SheetRow]:
    """Gives the first sheet that has a column of names, or else the first that has anything."""
    sheets, _options = sheets_of(source, AUTOMATIC)
    filled = [sheet for sheet in sheets if next(iter(sheet.rows), None)]
    for sheet in filled:
        if _find_header(list(islice(sheet.rows, _TOP_OF_SHEET))):
            return sheet.rows
    return filled[0].rows if filled else ()


def _names_of(records: Iterable[Record], *, may_be_bare: bool) -> Iterator[ListedName]:
    """Gives the records' labelled names. With `may_be_bare`, a short text is itself a name."""
    for record in records:
        is_short = len(record.text) <= _LONGEST_BARE_NAME
        if may_be_bare and is_short and record.spans is None and not record.id:
            yield ListedName(record.text)
        for name in record.names:
            yield ListedName(name, record.id)


def parse_names(text: str) -> list[ListedName]:
    """Reads typed names, which may have ids and types beside them, or cells from a sheet."""
    lines = list(StringIO(text, newline=None))
    delimiter = "\t" if "\t" in text else delimited.find_delimiter(lines[:_LINES_FOR_DELIMITER])
    top = [SheetRow(1, line.split(delimiter)) for line in lines[:_TOP_OF_TYPED_TEXT]]
    if delimiter == "\t" or _find_header(top):
        rows = (SheetRow(*row) for row in delimited.split_rows(lines, delimiter))
        return _distinct(_names_in(row for row in rows if any(map(str.strip, row.cells))))
    typed = (
        SheetRow(number, [line]) for number, line in enumerate(lines, 1) if not line.startswith("#")
    )
    return _distinct(chain.from_iterable(map(_loose_names, typed)))


def _find_header(rows: list[SheetRow]) -> tuple[SheetRow, int] | None:
    """Finds the header row and its column of names."""
    for index, row in enumerate(rows):
        df_columns = columns_for("names", row.cells)
        keys = [header_key(cell[:_LONGEST_HEADER]) for cell in row.cells]
        columns = df_columns + [at for at, key in enumerate(keys) if _NAME_HEADER.fullmatch(key)]
        if not columns:
            continue
        # Further down a plain list, "Name" is a name.
        is_df_header = df_columns and index < _TOP_FOR_LONE_HEADER
        if index == 0 or is_df_header or _has_several_headers(row):
            return row, columns[0]
    return None


def _has_several_headers(row: SheetRow) -> bool:
    return sum(map(is_known_header, row.cells)) > 1


def _names_in(rows: Iterable[SheetRow]) -> Iterator[ListedName]:
    rows = iter(rows)
    top = list(islice(rows, _TOP_OF_SHEET))
    found = _find_header(top)
    if found:
        header, column = found
        yield from _names_under(header, column, chain(top, rows))
        return
    if top and _has_several_headers(top[0]):
        del top[0]
    for row in chain(top, rows):
        yield from _loose_names(row)


def _names_under(header: SheetRow, column: int, rows: Iterable[SheetRow]) -> Iterator[ListedName]:
    """Reads the names in a column, each with its row's requirement id and type."""
    id_columns = columns_for("id", header.cells)
    for at, cell in enumerate(header.cells):
        if header_key(cell) in ("requirement", "req", "需求"):
            id_columns.append(at)
    for number, cells in rows:
        cells = cells + [""] * (len(header.cells) - len(cells))
        if number <= header.number or cells == header.cells:
            continue
        row_id = cells[id_columns[0]].strip() if id_columns else ""
        row_type = _type_among(cell for cell in cells if len(cell) <= _LONGEST_TYPE)
        for name in re.split(r"[;；、\n]", cells[column]):
            if name.strip() != "(none)":
                yield _listed(name, row_id, row_type, number)


def _type_among(cells: Iterable[str]) -> str:
    for key in map(header_key, cells):
        if key in _TYPES:
            return _TYPES[key]
    return ""


def _may_be_name(text: str) -> bool:
    return not is_id(text) and not text.isdigit() and header_key(text) not in _TYPES


def _loose_names(row: SheetRow) -> Iterator[ListedName]:
    """Reads a row with no header, in which the name is the first cell that is no id or type."""
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    if not cells:
        return
    _number, first_cell = split_number(_BULLET.sub("", cells[0]))
    row_id, cells[0] = split_id(first_cell)
    worded = next((cell for cell in cells if cell and _may_be_name(cell)), None)
    if worded is None:
        return
    parts = [part.strip() for part in re.split(r"[,;，；、|]", worded)]
    row_id = row_id or next(filter(is_id, cells + parts), "")
    row_type = _type_among(cells)
    for part, following in pairwise([*parts, ""]):
        if _may_be_name(part):
            yield _listed(part, row_id, _type_among([following]) or row_type, row.number)


def _listed(name: str, row_id: str, function_type: str, line: int) -> ListedName:
    """Tidies a name. A type that stands after it, as in "Order (ILF)", goes before its row's."""
    name = " ".join(storable(name).split())
    if len(name) > MAX_NAME_LENGTH:
        message = _(
            "The name on line %(line)s has more than %(limit)s characters. Is this a list of names?"
        )
        raise InputError(message % {"line": line, "limit": MAX_NAME_LENGTH})
    if match := _TYPE_AFTER.search(name):
        name = name[: match.start()].rstrip(" -–—:：")
        function_type = _TYPES[match[1].casefold()]
    return ListedName(name, storable(row_id), function_type)


def _distinct(names: Iterable[ListedName]) -> list[ListedName]:
    kept: dict[ListedName, None] = {}
    for count, listed in enumerate(names, 1):
        limits.check_rows(count)
        if any(map(str.isalnum, listed.name)):
            kept[listed] = None
    return list(kept)
