"""What every format that stores a record as JSON shares."""

import json
from typing import Any

from extraction.formats.rows import Row
from extraction.records import Record

_encode = json.JSONEncoder(ensure_ascii=False).encode
# Many programs end a line at these, and JSON does not escape them.
_LINE_ENDS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def dump(value: Any) -> bytes:
    line = _encode(value)
    for character, escape in _LINE_ENDS.items():
        line = line.replace(character, escape)
    return line.encode(errors="backslashreplace")


def metadata(record: Record) -> dict[str, Any]:
    """Gives the record's other fields, those that it has."""
    fields = {
        "id": record.id,
        "project": record.project,
        "module": record.module,
        "columns": dict(record.columns),
    }
    return {key: value for key, value in fields.items() if value}


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or value == [] or value == {}:
        return ""
    return _encode(value)


def apply_metadata(row: Row, fields: dict[str, Any]) -> None:
    row.id = as_text(fields.get("id"))
    row.project = as_text(fields.get("project"))
    row.module = as_text(fields.get("module"))
    columns = fields.get("columns")
    if isinstance(columns, dict):
        row.columns = {name: as_text(value) for name, value in columns.items()}
