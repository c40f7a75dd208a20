"""A draft as JSON values."""

from typing import Any

from counting.draft.rows import Draft, DraftRow
from counting.exact import as_number
from extraction.formats.rows import PATH_SEPARATOR


def as_json(draft: Draft) -> dict[str, Any]:
    return {
        "rules": draft.count.rules,
        "unadjusted": as_number(draft.unadjusted),
        "range": list(draft.range),
        "functions": [_row(row) for row in draft.functions],
        "perhaps": [_row(row) for row in draft.perhaps],
    }


def _row(row: DraftRow) -> dict[str, Any]:
    values: dict[str, Any] = {
        "name": row.name,
        "type": row.kind.value,
        "confidence": round(row.confidence, 3),
        "module": PATH_SEPARATOR.join(row.module),
        "evidence": [evidence.text for evidence in row.evidence],
    }
    if row.kind.is_data:
        values["names"] = list(row.names)
        values["subgroups"] = list(row.subgroups)
        values["fields"] = list(row.fields)
        values["owner"] = row.owner
    else:
        values["uses"] = [use._asdict() for use in row.uses]
    return values
