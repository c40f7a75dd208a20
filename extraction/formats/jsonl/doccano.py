"""What sets doccano's JSONL apart from DEX's own."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

from extraction.formats.jsonl.fields import dump
from extraction.formats.jsonl.offsets import has_astral, recounted, to_utf16
from extraction.formats.labels import DF, STATE_KEY, state_of
from extraction.formats.options import Problem
from extraction.formats.rows import Row
from extraction.messages import gettext as _
from extraction.records import Record

UNIT_KEY = "df_offset_unit"
UTF16 = "utf-16"


def is_export(value: dict[str, Any]) -> bool:
    """Says whether doccano wrote the row. Its empty label may mean that nobody has opened it."""
    signs = ("Comments", "entities", "relations", "annotations", "annotation_approver")
    if any(key in value for key in signs):
        return True
    return "id" in value and ("labels" in value or "data" in value)


def convert_offsets(row: Row, *, is_stated: bool) -> Iterator[Problem]:
    """Turns UTF-16 offsets, as doccano's page counts them, into code points where they fit."""
    if not row.labels or not has_astral(row.text[: max(label.end for label in row.labels)]):
        return
    labels = recounted(row.text, row.labels, utf16=True)
    if labels is None:
        return
    row.labels = labels
    if not is_stated:
        names = ", ".join(row.text[start:end] for start, end, _kind in labels)
        message = _(
            "The offsets were read in UTF-16 units, as doccano's page counts them. "
            "Check the spans: %(names)s."
        )
        yield Problem(row.place, message % {"names": names[:200]})


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    """Writes every key on every row: only then does doccano keep the keys that it does not know."""
    for record in records:
        spans = record.spans or ()
        starts = to_utf16(record.text, [span.start for span in spans])
        ends = to_utf16(record.text, [span.end for span in spans])
        row = {
            "text": record.text,
            "label": [[start, end, DF] for start, end in zip(starts, ends, strict=True)],
            "id": record.id,
            "project": record.project,
            "module": record.module,
            "columns": dict(record.columns),
            STATE_KEY: state_of(record),
            UNIT_KEY: UTF16,
        }
        stream.write(dump(row) + b"\n")
