"""CoNLL columns: a token and its tag on each line, and an empty line after each requirement."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import IO, Any

from extraction.formats.jsonl.fields import apply_metadata, dump, metadata
from extraction.formats.labels import DF
from extraction.formats.options import Problem, ReadOptions
from extraction.formats.rows import FileLabel, Opened, Row, Rows, at_line
from extraction.formats.source import Source
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.records import MAX_TEXT_LENGTH, Record, Span
from extraction.text import bioes, spans_from_tags
from extraction.text.tags import AS_BIO
from extraction.text.width import is_wide

UNTAGGED = "_"
_TAG = re.compile(r"O|_|[BIOESMLU](?:[-_](\S+))?")
_PREFIXES = str.maketrans("MLU", "IES")
_OPENING = ("(", "[")
_CLOSING = (".", ",", ";", ":", "!", "?", ")", "]", "%", "'s", "n't")
_COMMENT = re.compile(r"# ([\w.]+) = (.*)")


def looks_like(lines: Sequence[str]) -> bool:
    rows = [line.split() for line in lines if line.strip() and not _COMMENT.match(line)]
    tagged = sum(1 < len(row) < 5 and bool(_TAG.fullmatch(row[-1])) for row in rows)
    return tagged > max(2, 0.9 * len(rows)) and any(row[-1] == "O" for row in rows)


def read(source: Source, options: ReadOptions) -> Opened:
    encoding = source.encoding(options.encoding)

    def rows() -> Rows:
        with source.text(encoding) as file:
            numbered = enumerate(file, 1)
            for is_filled, lines in groupby(numbered, key=lambda line: bool(line[1].strip())):
                if is_filled:
                    yield from _sentence(list(islice(lines, MAX_TEXT_LENGTH + 50)))

    return Opened(rows, replace(options, encoding=encoding), has_label_kinds=True)


def _sentence(lines: list[tuple[int, str]]) -> Rows:
    words: list[str] = []
    tags = []
    kinds = []
    given: dict[str, Any] = {}
    for number, line in lines:
        comment = None if words else _COMMENT.match(line)
        if comment:
            given |= _fields_in_comment(comment[1], comment[2])
            continue
        *columns, tag = line.split()
        match = _TAG.fullmatch(tag)
        if line.startswith("-DOCSTART-") or (match and not columns):  # The token was a space.
            continue
        if not match:
            message = _("Each line must hold a token and then its tag, such as B-DF or O.")
            yield Problem(at_line(number), message, is_error=True)
            return
        words.append(columns[0])
        tags.append(tag[0].translate(_PREFIXES))
        kinds.append(match[1] or "")
    if not words:
        return
    text = given.get("text") or join_words(words)
    first_line = lines[0][0]
    row = Row(text, at_line(first_line), finished=UNTAGGED not in tags)
    apply_metadata(row, given)
    try:
        tokens = list(_locate(words, row.text))
    except InputError as error:
        yield Problem(row.place, str(error), is_error=True)
        return
    kind_at = {token.start: kind for token, kind in zip(tokens, kinds, strict=True)}
    typed = list(map(_with_kind, tags, kinds))
    row.labels = [
        FileLabel(start, end, kind_at[start]) for start, end in spans_from_tags(tokens, typed)
    ]
    yield row


def _with_kind(tag: str, kind: str) -> str:
    return "O" if tag in ("O", UNTAGGED) else f"{tag}-{kind}"


def _fields_in_comment(key: str, value: str) -> dict[str, Any]:
    if key != "dex":
        return {"id": value.strip()} if key == "sent_id" else {}
    try:
        given = json.loads(value)
    except (ValueError, RecursionError):
        return {}
    return given if isinstance(given, dict) and isinstance(given.get("text", ""), str) else {}


def _locate(words: list[str], text: str) -> Iterator[Span]:
    position = 0
    for word in words:
        start = text.find(word, position)
        if start < 0:
            raise InputError(
                _("The token “%(token)s” is not in the text given above it.") % {"token": word[:80]}
            )
        position = start + len(word)
        yield Span(start, position)


def join_words(words: list[str]) -> str:
    """Gives the text as it was most likely written; the format does not keep spaces."""
    if all(len(word) == 1 for word in words) and any(map(is_wide, words)):
        return "".join(words)
    parts = []
    in_quotes = False
    joins_next = True
    for word in words:
        is_quote = word == '"'
        joins_last = word in _CLOSING or (is_quote and in_quotes) or is_wide(word[0])
        parts.append(word if joins_next or joins_last else f" {word}")
        if is_quote:
            in_quotes = not in_quotes
        joins_next = word in _OPENING or (is_quote and in_quotes) or is_wide(word[-1])
    return "".join(parts)


def write_bioes(records: Iterable[Record], stream: IO[bytes]) -> None:
    """Writes tokens and tags, after a comment line with whatever those alone would lose."""
    for record in records:
        words, tags = _tagged(record)
        given = metadata(record)
        if join_words(words) != record.text:
            given["text"] = record.text
        if given:
            stream.write(b"# dex = " + dump(given) + b"\n")
        if record.spans is None:
            tags = [UNTAGGED] * len(words)
        stream.write(_lines(words, tags))


def write_bio(records: Iterable[Record], stream: IO[bytes]) -> None:
    """Writes only tokens and their tags, since other tools stop at anything else."""
    for record in records:
        words, tags = _tagged(record)
        stream.write(_lines(words, [tag[0].translate(AS_BIO) + tag[1:] for tag in tags]))


def _tagged(record: Record) -> tuple[list[str], list[str]]:
    tagged = bioes(record.text, record.spans or ())
    words = [token.of(record.text) for token, _tag in tagged]
    return words, [_with_kind(tag, DF) for _token, tag in tagged]


def _lines(words: list[str], tags: list[str]) -> bytes:
    lines = [f"{word}\t{tag}\n" for word, tag in zip(words, tags, strict=True)]
    return ("".join(lines) + "\n").encode()
