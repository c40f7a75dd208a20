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
from extraction.formats.jsonl.labels import BadRow, fit_to_quotes, parse_quoted, require_text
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
                if isinstance(item, Problem):
                    yield item
                else:
                    yield from _unwrapped(*item)

    def rows() -> Rows:
        for item in values():
            if isinstance(item, Problem):
                yield item
                continue
            try:
                yield from _rows(*item, options)
            except BadRow as error:
                yield Problem(item[0], str(error), is_error=True)

    choices = Choices(columns=_keys_in(islice(values(), 20)))
    return Opened(rows, options, choices, has_label_kinds=True)


def _keys_in(items: Values) -> tuple[str, ...]:
    keys: dict[str, None] = {}
    for item in items:
        if isinstance(item, Problem):
            continue
        _place, value = item
        if isinstance(value, dict):
            keys |= dict.fromkeys(value["data"] if label_studio.is_task(value) else value)
    return tuple(keys)


def _unwrapped(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Opens a wrapper such as {"requirements": [...]}."""
    has_no_text = isinstance(value, dict) and not isinstance(value.get("text"), str)
    if has_no_text and not label_studio.is_task(value):
        for key, items in value.items():
            if isinstance(items, list) and header_key(key) in _WRAPPER_KEYS:
                for number, item in enumerate(items, 1):
                    yield at_item(number), item
                return
    yield place, value


@lru_cache(maxsize=256)
def _choose_keys(keys: tuple[str, ...], options: ReadOptions) -> Keys:
    """Says which of a row's keys holds what: as the options choose, or else by their names."""

    def called(*names: str) -> list[str]:
        found = []
        for name in filter(None, names):
            found += [key for key in keys if header_key(key) == header_key(name)]
        return found

    def best(chosen: str | None, role: str) -> str | None:
        if chosen is None:
            found = [keys[column] for column in columns_for(role, keys)]
        else:
            found = called(chosen)
        return found[0] if found else None

    if options.text_column:
        text = best(options.text_column, "text")
    else:
        # Older doccano exports call the text "data".
        text = best(None, "text") or best(None, "title") or best("data", "text")
    id = best(options.id_column, "id")
    project = best(options.project_column, "project")
    module_names = ("module",) if options.module_columns is None else options.module_columns
    modules = called(*module_names)
    labels = []
    if names := best(options.names_column, "names"):
        labels.append(names)
    if options.names_column is None:
        labels += called(*_LABEL_KEYS)
    taken = {text, id, project, *_OWN_KEYS, *modules, *labels}
    others = tuple(key for key in keys if key not in taken)
    return Keys(text, id, project, tuple(modules), tuple(labels), others)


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
    row = _unlabelled_row(place, value, keys)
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


def _unlabelled_row(place: str, value: dict[str, Any], keys: Keys) -> Row:
    if keys.text is None:
        message = _('This row has no "text". Its keys are: %(keys)s.')
        raise BadRow(message % {"keys": ", ".join(value)[:200]})
    if not isinstance(value[keys.text], str | None):
        raise BadRow(_("“%(key)s” must be a string.") % {"key": keys.text})
    row = Row(value[keys.text] or "", place)
    if keys.id is not None:
        row.id = as_text(value[keys.id])
    if keys.project is not None:
        row.project = as_text(value[keys.project])
    modules = [as_text(value[key]) for key in keys.modules]
    row.module = PATH_SEPARATOR.join(filter(None, modules))
    for key in keys.others:
        is_nested = key in ("columns", "meta") and isinstance(value[key], dict)
        cells = value[key] if is_nested else {key: value[key]}
        for name, cell in cells.items():
            if text := as_text(cell):
                row.columns[name] = text
    return row


def _has_quotes(value: dict[str, Any], keys: Keys) -> bool:
    """Says whether any span quotes its words, and so has been fitted to them already."""
    lists = (value[key] for key in keys.labels if isinstance(value[key], list))
    return any(isinstance(span, dict) and span.get("text") for span in chain(*lists))


def _add_labels(row: Row, key: str, listed: Any) -> None:
    if listed is None or listed == "":
        return
    if isinstance(listed, str) and listed.lstrip().startswith("["):
        try:
            listed = json.loads(listed)
        except (ValueError, RecursionError):
            listed = None
    elif isinstance(listed, str | int | float) and not columns_for("names", [key]):
        row.columns[key] = as_text(listed)  # The class of the whole row, not a span.
        return
    parsed = parse_quoted([listed] if isinstance(listed, str) else listed)
    labels = fit_to_quotes(parsed, row.text) if parsed.quotes else parsed.labels
    row.labels = [*row.labels, *labels]
    row.names = [*row.names, *parsed.names]
    row.finished = True


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    for record in records:
        row: dict[str, Any] = {"text": record.text}
        if record.spans is not None:
            row["label"] = [[start, end, DF] for start, end in record.spans]
        stream.write(dump(row | metadata(record)) + b"\n")
