"""The shapes in which labels are written in JSON."""

import re
from typing import Any, NamedTuple

from extraction.formats.jsonl.offsets import recounted
from extraction.formats.rows import FileLabel
from extraction.messages import InputError
from extraction.messages import gettext as _

# Label Studio writes a line break in a quotation as a backslash and an n.
_SPACE = re.compile(r"\s+|\\[nr]")
_ADDRESS = re.compile(r"(?:[a-z][a-z0-9+-]{1,15}://|/data/|/storage-data/)\S+", re.IGNORECASE)


class BadRow(InputError):
    """One row cannot be read; the rest of the file still can."""


class Parsed(NamedTuple):
    labels: list[FileLabel]
    names: list[str]
    quotes: dict[FileLabel, str]
    """The words that a span says it covers, where it says so."""


def parse_labels(listed: Any) -> tuple[list[FileLabel], list[str]]:
    """Gives the spans and the DF names in a list of triples, pairs, objects or names."""
    parsed = parse_quoted(listed)
    return parsed.labels, parsed.names


def parse_quoted(listed: Any) -> Parsed:
    labels = []
    names = []
    quotes = {}
    items: list[Any] = listed if isinstance(listed, list) else [None]
    for item in items:
        match item:
            case [start, end, kind, *_rest]:
                labels.append(_label(start, end, kind))
            case [start, end]:
                labels.append(_label(start, end, ""))
            case str():
                if name := item.strip():
                    names.append(name)
            case {"start_offset": start, "end_offset": end} | {"start": start, "end": end}:
                kinds = item.get("labels") or item.get("label", item.get("type", ""))
                quote = item.get("text")
                for kind in kinds if isinstance(kinds, list) else [kinds]:
                    labels.append(_label(start, end, kind))
                    if isinstance(quote, str) and quote.strip():
                        quotes[labels[-1]] = quote
            case _other:
                raise BadRow(
                    _('Labels must be a list of spans, such as [[0, 5, "DF"]], or a list of names.')
                )
    return Parsed(labels, names, quotes)


def fit_to_quotes(parsed: Parsed, text: str) -> list[FileLabel]:
    """Gives the spans, counted so that each covers the words that it quotes, or refuses them."""
    misfit = _first_misfit(parsed, parsed.labels, text)
    if misfit is None:
        return parsed.labels
    for utf16, crlf_as_one in ((True, False), (False, True), (True, True)):
        labels = recounted(text, parsed.labels, utf16=utf16, crlf_as_one=crlf_as_one)
        if labels and _first_misfit(parsed, labels, text) is None:
            return labels
    message = _(
        "The span %(start)s–%(end)s should be “%(wanted)s”, but the text has “%(found)s” there. "
        "Was the text changed after it was labelled?"
    )
    details = {
        "start": misfit.start,
        "end": misfit.end,
        "wanted": parsed.quotes[misfit][:80],
        "found": text[misfit.start : misfit.end][:80],
    }
    raise BadRow(message % details)


def _first_misfit(parsed: Parsed, labels: list[FileLabel], text: str) -> FileLabel | None:
    for given, label in zip(parsed.labels, labels, strict=True):
        quote = parsed.quotes.get(given)
        found = text[label.start : label.end]
        if quote and quote != found and _SPACE.sub("", quote) != _SPACE.sub("", found):
            return given
    return None


def require_text(text: str) -> None:
    """Refuses the address that a labelling tool exports for a text that it only linked to."""
    if _ADDRESS.fullmatch(text.strip()):
        message = _(
            "This holds the address “%(address)s” in place of a text. "
            "Export the tasks with their texts in them."
        )
        raise BadRow(message % {"address": text[:120]})


def _label(start: Any, end: Any, kind: Any) -> FileLabel:
    if type(start) is not int or type(end) is not int:
        start = _offset(start)
        end = _offset(end)
    return FileLabel(start, end, "" if kind is None else str(kind))


def _offset(value: Any) -> int:
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 12:
        raise BadRow(
            _("A span's start and end must be whole numbers, not %(value)s.")
            % {"value": repr(value)[:40]}
        )
    return int(digits)
