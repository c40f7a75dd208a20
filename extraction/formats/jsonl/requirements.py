"""JSON and JSONL: DEX's own rows, and through them those of doccano and Label Studio."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from extraction.formats.headers import columns_for, header_key
from extraction.formats.jsonl import doccano, label_studio
from extraction.formats.jsonl.fields import as_text, dump, metadata
from extraction.formats.jsonl.labels import BadRow, fitted, parse_quoted, require_text
from extraction.formats.jsonl.offsets import has_astral
from extraction.formats.jsonl.values import Values, read_values
from extraction.formats.labels import DF, NO_DF, STATE_KEY
from extraction.formats.options import Choices, Problem, ReadOptions
from extraction.formats.rows import PATH_SEPARATOR, Opened, Row, Rows, at_item
from extraction.formats.source import Source
from extraction.messages import gettext as _
from extraction.records import Record

_LABEL_KEYS = ("label", "labels", "entities", "spans", "annotations")
_OWN_KEYS = (STATE_KEY, doccano.UNIT_KEY)
_WRAPPER_KEYS = (
    "requirements",
    "items",
    "data",
    "rows",
    "records",
    "stories",
    "userstories",
    "examples",
    "需求",
)


class Keys(NamedTuple):
    text: str | None
    id: str | None
    project: str | None
    modules: tuple[str, ...]
    labels: tuple[str, ...]
    others: tuple[str, ...]


def read(source: Source, options: ReadOptions) -> Opened:
    encoding = source.encoding(options.encoding)
    options = replace(options, encoding=encoding)

    def values() -> Values:
        with source.text(encoding) as file:
            for item in read_values(file, named_jsonl=source.suffix != ".json"):
                yield from [item] if isinstance(item, Problem) else _unwrapped(*item)

    def rows() -> Rows:
        for item in values():
            if isinstance(item, Problem):
                yield item
                continue
            try:
                yield from _rows(*item, options)
            except BadRow as error:
                yield Problem(item[0], str(error), is_error=True)

    first = [
        item[1]
        for item in islice(values(), 20)
        if not isinstance(item, Problem) and isinstance(item[1], dict)
    ]
    keys = (
        key for value in first for key in (value["data"] if label_studio.is_task(value) else value)
    )
    return Opened(rows, options, Choices(columns=tuple(dict.fromkeys(keys))), has_label_kinds=True)


def _unwrapped(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Opens a wrapper such as {"requirements": [...]}."""
    if (
        isinstance(value, dict)
        and not isinstance(value.get("text"), str)
        and not label_studio.is_task(value)
    ):
        for key, items in value.items():
            if isinstance(items, list) and header_key(key) in _WRAPPER_KEYS:
                yield from ((at_item(number), item) for number, item in enumerate(items, 1))
                return
    yield place, value


@lru_cache(maxsize=256)
def _choose_keys(keys: tuple[str, ...], options: ReadOptions) -> Keys:
    def called(name: str) -> list[str]:
        return [key for key in keys if name and header_key(key) == header_key(name)]

    def best(chosen: str | None, *roles: str) -> str | None:
        if chosen is not None:
            return next(iter(called(chosen)), None)
        return next((keys[column] for role in roles for column in columns_for(role, keys)), None)

    # Older doccano exports call the text "data".
    text = best(options.text_column or None, "text", "title") or (
        None if options.text_column else best("data")
    )
    id, project = best(options.id_column, "id"), best(options.project_column, "project")
    module_names = ("module",) if options.module_columns is None else options.module_columns
    modules = tuple(key for name in module_names for key in called(name))
    labels = [key for key in [best(options.names_column, "names")] if key]
    labels += [key for name in _LABEL_KEYS for key in called(name) if options.names_column is None]
    others = tuple(
        key for key in keys if key not in {text, id, project, *_OWN_KEYS, *modules, *labels}
    )
    return Keys(text, id, project, modules, tuple(labels), others)


def _rows(place: str, value: Any, options: ReadOptions) -> Rows:
    if isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        raise BadRow(_('Each row must be an object, such as {"text": "…"}.'))
    is_task = label_studio.is_task(value)
    if is_task:
        value, warnings = label_studio.flatten(value)
        yield from (Problem(place, warning) for warning in warnings)
    keys = _choose_keys(tuple(value), options)
    if keys.text is None:
        raise BadRow(
            _('This row has no "text". Its keys are: %(keys)s.') % {"keys": ", ".join(value)[:200]}
        )
    if not isinstance(value[keys.text], str | None):
        raise BadRow(_("“%(key)s” must be a string.") % {"key": keys.text})
    row = Row(
        value[keys.text] or "", place, as_text(value.get(keys.id)), as_text(value.get(keys.project))
    )
    row.module = PATH_SEPARATOR.join(filter(None, (as_text(value[key]) for key in keys.modules)))
    for key in keys.others:
        nested = (
            value[key]
            if key in ("columns", "meta") and isinstance(value[key], dict)
            else {key: value[key]}
        )
        row.columns.update((name, text) for name, cell in nested.items() if (text := as_text(cell)))
    # Label Studio's short export leaves out an empty list of labels.
    is_short_task = "annotation_id" in value
    if "/" in row.text and (is_task or is_short_task or any(map(value.get, keys.labels))):
        require_text(row.text)
    for key in keys.labels:
        _add_labels(row, key, value[key])
    if not is_task and has_astral(row.text):
        is_utf16 = value.get(doccano.UNIT_KEY) == doccano.UTF16
        if is_utf16 or (doccano.is_export(value) and not _has_quotes(value, keys)):
            yield from doccano.convert_offsets(row, is_stated=is_utf16)
    if STATE_KEY in value:
        row.finished = value[STATE_KEY] == NO_DF
    elif doccano.is_export(value):
        row.finished = None
    elif is_short_task:
        row.finished = bool(value["annotation_id"])
    yield row


def _has_quotes(value: dict[str, Any], keys: Keys) -> bool:
    """Spans that quote their words have been fitted to them already."""
    lists = (value[key] for key in keys.labels if isinstance(value[key], list))
    return any(isinstance(span, dict) and span.get("text") for span in chain(*lists))


def _add_labels(row: Row, key: str, listed: Any) -> None:
    is_names = bool(columns_for("names", [key])) if not isinstance(listed, list) else False
    if listed is None or listed == "":
        return
    if isinstance(listed, str) and listed.lstrip().startswith("["):
        try:
            listed = json.loads(listed)
        except (ValueError, RecursionError):
            listed = None
    elif isinstance(listed, str | int | float) and not is_names:
        row.columns[key] = as_text(listed)  # The class of the whole row, not a span.
        return
    parsed = parse_quoted([listed] if isinstance(listed, str) else listed)
    row.labels = [*row.labels, *(fitted(parsed, row.text) if parsed.quotes else parsed.labels)]
    row.names = [*row.names, *parsed.names]
    row.finished = True


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    for record in records:
        row: dict[str, Any] = {"text": record.text}
        if record.spans is not None:
            row["label"] = [[start, end, DF] for start, end in record.spans]
        stream.write(dump(row | metadata(record)) + b"\n")
