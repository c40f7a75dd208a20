"""Lists of DF names: a developer's list, a dictionary, or what someone typed or pasted."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice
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
from extraction.records import MAX_NAME_LENGTH

_TYPES = {
    **{type.lower(): type for type in ("ILF", "EIF", "EI", "EO", "EQ")},
    **{
        "elf": "EIF",
        "internallogicalfile": "ILF",
        "externalinterfacefile": "EIF",
        "externallogicalfile": "EIF",
    },
    **{
        "内部逻辑文件": "ILF",
        "外部接口文件": "EIF",
        "外部逻辑文件": "EIF",
        "外部输入": "EI",
        "外部输出": "EO",
        "外部查询": "EQ",
    },
}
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
        sheets = sheets_of(source, AUTOMATIC)[0]
        filled = [sheet for sheet in sheets if next(iter(sheet.rows), None)]
        named = [sheet for sheet in filled if _find_header(list(islice(sheet.rows, 30)))]
        return _distinct(_names_in(next((sheet.rows for sheet in named + filled), ())))
    if format in ("json", "conll", "brat"):
        found: list[ListedName] = []
        for record in read_records(path, name=name):
            is_bare_name = (
                record.spans is None
                and format == "json"
                and len(record.text) <= 40
                and not record.id
            )
            found += [
                ListedName(name, record.id)
                for name in ([record.text] if is_bare_name else record.names)
            ]
        return _distinct(found)
    raise InputError(
        _("A list of names must be text, CSV or xlsx. Copy the names into one of those.")
    )


def parse_names(text: str) -> list[ListedName]:
    """Reads typed names, which may have ids and types beside them, or cells from a sheet."""
    lines = list(StringIO(text, newline=None))
    delimiter = "\t" if "\t" in text else delimited.find_delimiter(lines[:200])
    if delimiter == "\t" or _find_header(
        [SheetRow(1, line.split(delimiter)) for line in lines[:5]]
    ):
        rows = (SheetRow(*row) for row in delimited.split_rows(lines, delimiter))
        return _distinct(_names_in(row for row in rows if any(map(str.strip, row.cells))))
    typed = (
        SheetRow(number, [line]) for number, line in enumerate(lines, 1) if not line.startswith("#")
    )
    return _distinct(chain.from_iterable(map(_loose_names, typed)))


def _find_header(rows: list[SheetRow]) -> tuple[SheetRow, int] | None:
    """The header row and its column of names."""
    for index, row in enumerate(rows):
        columns = columns_for("names", row.cells)
        columns += [
            column
            for column, cell in enumerate(row.cells)
            if _NAME_HEADER.fullmatch(header_key(cell[:60]))
        ]
        # Further down a plain list, "Name" is a name.
        if columns and (
            index == 0
            or sum(map(is_known_header, row.cells)) > 1
            or (index < 4 and columns_for("names", row.cells))
        ):
            return row, columns[0]
    return None


def _names_in(rows: Iterable[SheetRow]) -> Iterator[ListedName]:
    rows = iter(rows)
    top = list(islice(rows, 30))
    found = _find_header(top)
    if found is None:
        for row in chain(top, rows):
            if row is not top[0] or sum(map(is_known_header, row.cells)) < 2:
                yield from _loose_names(row)
        return
    header, column = found
    requirements = [
        c
        for c, cell in enumerate(header.cells)
        if header_key(cell) in ("requirement", "req", "需求")
    ]
    ids = columns_for("id", header.cells) + requirements
    for number, cells in chain(top, rows):
        cells = cells + [""] * (len(header.cells) - len(cells))
        if number > header.number and cells != header.cells:
            type = next(
                filter(None, (_TYPES.get(header_key(cell)) for cell in cells if len(cell) < 40)), ""
            )
            for name in re.split(r"[;；、\n]", cells[column]):
                if name.strip() != "(none)":
                    yield _listed(name, cells[ids[0]].strip() if ids else "", type, number)


def _loose_names(row: SheetRow) -> Iterator[ListedName]:
    """Reads a row with no header, in which the name is the first cell that is no id or type."""
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    if not cells:
        return
    id, cells[0] = split_id(split_number(_BULLET.sub("", cells[0]))[1])
    id = id or next(filter(is_id, cells), "")
    type = next(filter(None, (_TYPES.get(header_key(cell)) for cell in cells)), "")
    words = [
        cell
        for cell in cells
        if cell and not is_id(cell) and not cell.isdigit() and header_key(cell) not in _TYPES
    ]
    parts = [part.strip() for part in re.split(r"[,;，；、|]", words[0])] if words else []
    id = id or next(filter(is_id, parts), "")
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        if not is_id(part) and not part.isdigit() and header_key(part) not in _TYPES:
            yield _listed(part, id, _TYPES.get(header_key(following), type), row.number)


def _listed(name: str, id: str, type: str, line: int) -> ListedName:
    name = " ".join(storable(name).split())
    if len(name) > MAX_NAME_LENGTH:
        message = _(
            "The name on line %(line)s has more than %(limit)s characters. Is this a list of names?"
        )
        raise InputError(message % {"line": line, "limit": MAX_NAME_LENGTH})
    if match := _TYPE_AFTER.search(name):
        name, type = name[: match.start()].rstrip(" -–—:："), _TYPES[match[1].casefold()]
    return ListedName(name, storable(id), type)


def _distinct(names: Iterable[ListedName]) -> list[ListedName]:
    kept: dict[ListedName, None] = {}
    for count, listed in enumerate(names, 1):
        limits.check_rows(count)
        if any(map(str.isalnum, listed.name)):
            kept[listed] = None
    return list(kept)
