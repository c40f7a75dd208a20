"""Label Studio's tasks."""

from collections.abc import Iterable
from typing import IO, Any

from extraction.formats.jsonl.fields import dump, metadata
from extraction.formats.jsonl.labels import BadRow
from extraction.formats.labels import DF, NO_DF, STATE_KEY, UNLABELLED
from extraction.messages import gettext as _
from extraction.records import Record, Span


def is_task(value: dict[str, Any]) -> bool:
    return isinstance(value.get("data"), dict) and "text" not in value


def flatten(task: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Gives the task as one of DEX's own rows, and warnings.

    Predictions, drafts and skips are not people's labels.
    """
    try:
        annotations = task.get("annotations") or task.get("completions") or []
        done = [annotation for annotation in annotations if not annotation.get("was_cancelled")]
        best: dict[str, Any] = max(reversed(done), key=_standing, default={})
        values = [result["value"] for result in best.get("result") or () if "value" in result]
        spans = [value for value in values if "start" in value and "labels" in value]
    except (AttributeError, TypeError):
        raise BadRow(_("The annotations of this task are not in Label Studio's form.")) from None
    row = {
        key: value
        for key, value in task["data"].items()
        if not (key == "label" and isinstance(value, list))
    }
    if len(row) == 1:  # The text's key is whatever the project's template calls it.
        row = {"text": next(iter(row.values()))}
    row = {"id": task.get("id"), **row, "spans": spans, STATE_KEY: NO_DF if done else UNLABELLED}
    warning = _(
        "This task has several annotations; the ground truth, or else the latest, was read."
    )
    return row, [warning] if len(done) > 1 else []


def _standing(annotation: dict[str, Any]) -> tuple[bool, str]:
    return bool(annotation.get("ground_truth")), str(annotation.get("updated_at") or "")


def _result(text: str, span: Span) -> dict[str, Any]:
    value = {"start": span.start, "end": span.end, "text": span.of(text), "labels": [DF]}
    return {"from_name": "label", "to_name": "text", "type": "labels", "value": value}


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    stream.write(b"[")
    for number, record in enumerate(records):
        results = [_result(record.text, span) for span in record.spans or ()]
        annotations = [] if record.spans is None else [{"result": results}]
        task = {"data": {"text": record.text, **metadata(record)}, "annotations": annotations}
        stream.write((b",\n" if number else b"\n") + dump(task))
    stream.write(b"\n]\n")
