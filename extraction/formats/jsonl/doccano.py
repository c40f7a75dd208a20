"""What sets doccano's JSONL apart from DEX's own."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import IO, Any

from extraction.formats.jsonl.fields import dump, metadata
from extraction.formats.labels import DF, STATE_KEY, state_of
from extraction.formats.options import Problem
from extraction.formats.rows import Label, Row
from extraction.messages import gettext as _
from extraction.records import Record


def is_export(value: dict[str, Any]) -> bool:
    """doccano gives an empty label to rows that nobody has opened, so its rows must be told from ours."""
    signs = ("Comments", "entities", "relations", "annotations", "annotation_approver")
    return any(key in value for key in signs) or (
        "id" in value and ("labels" in value or "data" in value)
    )


def convert_offsets(row: Row) -> Iterator[Problem]:
    """Spans made in doccano's page count UTF-16 units, of which an emoji or a rare character takes two."""
    if (
        not row.labels
        or max(row.text[: max(label.end for label in row.labels)], default="") <= "\uffff"
    ):
        return
    units = accumulate((1 + (character > "\uffff") for character in row.text), initial=0)
    offsets = {unit: offset for offset, unit in enumerate(units)}
    if all(start in offsets and end in offsets for start, end, _kind in row.labels):
        row.labels = [Label(offsets[start], offsets[end], kind) for start, end, kind in row.labels]
        names = ", ".join(row.text[start:end] for start, end, _kind in row.labels)
        message = _(
            "The offsets were read in UTF-16 units, as doccano's page counts them. Check the spans: %(names)s."
        )
        yield Problem(row.place, message % {"names": names[:200]})


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    """doccano keeps the keys that it does not know, and exports them again."""
    for record in records:
        row = {
            "text": record.text,
            "label": [[start, end, DF] for start, end in record.spans or ()],
        }
        stream.write(dump({**row, **metadata(record), STATE_KEY: state_of(record)}) + b"\n")
