"""Tables that list the fields of some data, as a data dictionary or a database design does."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from extraction.formats.headers import header_key
from extraction.formats.ids import is_id
from extraction.formats.passages import Part

_HEADER_ROWS = 4
_LONGEST_FIELD = 50
# Each is matched against a whole header, as `header_key` gives it.
_FIELD = re.compile(
    r"(field|column|dataitem|dataelement)s?(name)?|(字段|数据项|数据元|列)(中文|英文)?(名称?)?"
)
_VAGUE_FIELD = re.compile(
    r"(attribute|property|parameter)?(name)?|attributes|(属性|参数|中文|英文|要素)(名称?)?|名称"
)
_TYPE = re.compile(
    r"(data|field)type|length|size|null(able)?|required|default(value)?|pk|primarykey"
    r"|(数据|字段)(类型|长度|格式).{0,3}|类型.{0,1}长度|长度|(是否|允许|可)?(为空|必填|非空|主键|空)|默认值"
)
_VAGUE_TYPE = re.compile(r"type|format|类型|格式")
_DATA_TYPE = re.compile(
    r"(n?(var)?char2?|(big|small|tiny)?int(eger)?|text|string|date(time)?|time(stamp)?|float|long"
    r"|bool(ean)?|decimal|number|numeric|double|uuid|enum)\b|字符|整[数型]|日期|文本|数[字值]|布尔",
    re.IGNORECASE,
)
_OWNER = re.compile(r"(table|entity)(name)?|(数据)?(表|实体)(名称?|描述|说明)?|所属表")
_OPERATION = re.compile(
    r"支持|点击|按钮|^操作 |可以?(新增|添加|删除|查看|导[入出]|上传|下载)"
    r"|\b(clicks?|button|(users?|admins?) can)\b",
    re.IGNORECASE,
)
_REQUIREMENT = re.compile(r"requirement|function|feature|story|需求|功能")


class FieldList(NamedTuple):
    """The fields of one table or entity. `name` is empty where the table does not give it."""

    name: str
    fields: list[Part]
    text: str
    row: int
    """The index of its first row."""


def is_field_table(rows: Sequence[list[str]]) -> bool:
    return _find_header(rows) is not None


def _find_header(rows: Sequence[list[str]]) -> tuple[int, int] | None:
    """Gives the header's row and the column with the fields' names."""
    for index, row in enumerate(rows[:_HEADER_ROWS]):
        keys = [header_key(cell) for cell in row]
        sure = [column for column, key in enumerate(keys) if _FIELD.fullmatch(key)]
        vague = [column for column, key in enumerate(keys) if key and _VAGUE_FIELD.fullmatch(key)]
        body = rows[index + 1 : index + 21]
        if not (sure or vague) or not body or sum(map(bool, keys)) < 2:
            continue
        leading = chain.from_iterable(cells[:2] for cells in body)
        if any(map(_REQUIREMENT.search, keys)) or any(map(is_id, leading)):
            return None
        column = (sure or vague)[0]
        if any(len(_cell(cells, column)) > _LONGEST_FIELD for cells in body):
            return None
        if sure or any(map(_TYPE.fullmatch, keys)) or _has_data_types(keys, body):
            return index, column
    return None


def _has_data_types(keys: list[str], body: Sequence[list[str]]) -> bool:
    for column, key in enumerate(keys):
        if _VAGUE_TYPE.fullmatch(key):
            typed = sum(bool(_DATA_TYPE.match(_cell(row, column))) for row in body)
            return typed >= len(body) / 2
    return False


def field_lists(rows: Sequence[list[str]]) -> Iterator[FieldList]:
    """Gives a list of fields for the table, or for each entity where it names several."""
    found = _find_header(rows)
    if found is None:
        return
    header_row, column = found
    header = rows[header_row]
    owners = [at for at, cell in enumerate(header) if _OWNER.fullmatch(header_key(cell))]
    name = _name_above(rows[:header_row])
    start = 0
    fields: list[Part] = []
    for index in range(header_row + 1, len(rows)):
        row = rows[index]
        filled = [cell.strip() for cell in row if cell.strip()]
        if not filled or row == header:
            continue
        is_above_header = header in rows[index + 1 : index + 2]
        is_title = len(filled) == 1 and (is_above_header or not _cell(row, column))
        owner = _cell(row, owners[0]) if owners else ""
        if is_title:
            owner = _name_above([row])
        if owner and owner != name:
            if fields:
                yield FieldList(name, fields, _text(rows[start:index]), start)
                start = index
            name = owner
            fields = []
        if not is_title:
            about = [_cell(row, at) for at in range(len(row)) if at != column and at not in owners]
            fields.append(Part(_cell(row, column), " | ".join(filter(None, about))))
    yield FieldList(name, fields, _text(rows[start:]), start)


def operations(fields: list[Part]) -> Iterator[str]:
    """Gives the rows that tell what a user does: a screen's field table also lists buttons."""
    for label, text in fields:
        if _OPERATION.search(f"{label} {text}"):
            yield f"{label} | {text}"


def _name_above(rows: Sequence[list[str]]) -> str:
    """Gives the name in a row above the header: "Orders", or "Table | Orders"."""
    for row in rows:
        filled = [cell.strip() for cell in row if cell.strip()]
        if len(filled) == 1:
            return re.split("[:：]", filled[0])[-1].strip()
        if filled and _OWNER.fullmatch(header_key(filled[0])):
            return filled[1]
    return ""


def _cell(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _text(rows: Sequence[list[str]]) -> str:
    return "\n".join(" | ".join(filter(None, row)) for row in rows if any(row))
