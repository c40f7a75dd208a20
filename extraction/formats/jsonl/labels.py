"""The shapes in which labels are written in JSON."""

from typing import Any

from extraction.formats.rows import Label
from extraction.messages import InputError
from extraction.messages import gettext as _


class BadRow(InputError):
    """One row cannot be read; the rest of the file still can."""


def parse_labels(listed: Any) -> tuple[list[Label], list[str]]:
    """The spans and the DF names in a list of triples, pairs, objects or names."""
    labels, names = [], []
    items: list[Any] = listed if isinstance(listed, list) else [None]
    for item in items:
        match item:
            case [start, end, kind, *_rest]:
                labels.append(_label(start, end, kind))
            case [start, end]:
                labels.append(_label(start, end, ""))
            case str():
                names += [item.strip()] if item.strip() else []
            case {"start_offset": start, "end_offset": end} | {"start": start, "end": end}:
                kinds = item.get("labels") or item.get("label", item.get("type", ""))
                labels += [
                    _label(start, end, kind)
                    for kind in (kinds if isinstance(kinds, list) else [kinds])
                ]
            case _other:
                raise BadRow(
                    _('Labels must be a list of spans, such as [[0, 5, "DF"]], or a list of names.')
                )
    return labels, names


def _label(start: Any, end: Any, kind: Any) -> Label:
    if type(start) is not int or type(end) is not int:
        start, end = _offset(start), _offset(end)
    return Label(start, end, "" if kind is None else str(kind))


def _offset(value: Any) -> int:
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 12:
        raise BadRow(
            _("A span's start and end must be whole numbers, not %(value)s.")
            % {"value": repr(value)[:40]}
        )
    return int(digits)
