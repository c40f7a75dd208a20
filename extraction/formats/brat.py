"""brat's standoff pairs: NAME.txt with its spans in NAME.ann, side by side or in a zip."""

import json
import re
import zipfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from extraction.formats.archives import add_member
from extraction.formats.jsonl.fields import apply_metadata, dump, metadata
from extraction.formats.labels import DF, NO_DF, STATE_KEY, state_of
from extraction.formats.options import Problem, ReadOptions
from extraction.formats.rows import FileLabel, Opened, Row, Rows, at_line, within
from extraction.formats.source import (
    ZIP,
    Source,
    encoding_called,
    encoding_of,
    not_encoded_as,
    read_member,
)
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.records import Record, Span

ROWS_PER_DOCUMENT = 200
_SPAN = re.compile(r"T\S*\t(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\t(.*))?")
_WITHIN_A_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
_CONFIGURATION = f"[entities]\n{DF}\n\n[relations]\n\n[events]\n\n[attributes]\n"


class Pair(NamedTuple):
    name: str
    text: str
    annotations: str
    contents: str = ""
    """NAME.dex.jsonl, which only DEX writes: where each requirement lies, and its other fields."""


def read(source: Source, options: ReadOptions) -> Opened:
    def rows() -> Rows:
        for pair in _pairs(source, options):
            yield from _rows(pair)

    # A missing half is the whole file's fault, so it is reported at once.
    next(_pairs(source, options), None)
    return Opened(rows, options, has_label_kinds=True)


def _pairs(source: Source, options: ReadOptions) -> Iterator[Pair]:
    if source.head.startswith(ZIP):
        yield from _zipped_pairs(source, options)
        return
    text = source.path.with_suffix(".txt")
    annotations = source.path.with_suffix(".ann")
    if not text.is_file() or not annotations.is_file():
        raise _half_missing()
    yield Pair("", _text_in(text, options), _text_in(annotations, options))


def _text_in(path: Path, options: ReadOptions) -> str:
    if not path.stat().st_size:
        return ""
    source = Source.at(path)
    return source.whole_text(source.encoding(options.encoding), newline="")


def _zipped_pairs(source: Source, options: ReadOptions) -> Iterator[Pair]:
    with source.archive() as archive:
        names = dict.fromkeys(
            name for name in archive.namelist() if not PurePosixPath(name).name.startswith(".")
        )
        stems = [name.removesuffix(".ann") for name in names if name.endswith(".ann")]
        for stem in stems:
            if f"{stem}.txt" not in names:
                raise _half_missing()
            yield _unpacked(archive, stem, options, is_ours=f"{stem}.dex.jsonl" in names)


def _half_missing() -> InputError:
    return InputError(
        _("brat needs each .ann file with its .txt file. Put both into one zip and use that.")
    )


def _unpacked(archive: zipfile.ZipFile, stem: str, options: ReadOptions, *, is_ours: bool) -> Pair:
    def text_of(suffix: str) -> str:
        data = read_member(archive, stem + suffix)
        if is_ours:
            encoding = "utf-8"
        elif options.encoding:
            encoding = encoding_called(options.encoding)
        else:
            encoding = encoding_of(data)
        try:
            return data.decode(encoding)
        except UnicodeError:
            raise not_encoded_as(encoding) from None

    contents = text_of(".dex.jsonl") if is_ours else ""
    return Pair(stem, text_of(".txt"), text_of(".ann"), contents)


def _rows(pair: Pair) -> Rows:
    labels: list[FileLabel] = []
    for number, line in enumerate(pair.annotations.split("\n"), 1):
        if line.startswith("T"):
            try:
                labels.append(_label(line.rstrip("\r"), pair.text))
            except InputError as error:
                place = within(f"{pair.name}.ann", at_line(number))
                yield Problem(place, str(error), is_error=True)
    labels.sort()
    placed = list(_indexed(pair) if pair.contents else _lines(pair, labels))
    starts = [start for start, _row in placed]
    spans: dict[int, list[FileLabel]] = {}
    for start, end, kind in labels:
        index = max(bisect_right(starts, start) - 1, 0)
        spans.setdefault(index, []).append(FileLabel(start, end, kind))
    for index, (offset, row) in enumerate(placed):
        row.labels = [
            FileLabel(start - offset, end - offset, kind)
            for start, end, kind in spans.get(index, ())
        ]
        yield row


def _label(line: str, text: str) -> FileLabel:
    """Reads a line of an .ann file. A span in several pieces becomes one over them all."""
    match = _SPAN.fullmatch(line)
    if not match:
        raise InputError(
            _("This is not a brat span. One reads: T1, a tab, DF 0 5, a tab, and the text.")
        )
    pieces = [tuple(map(int, piece.split())) for piece in match[2].split(";")]
    found = " ".join(text[start:end] for start, end in pieces)
    if not found.strip() or (match[3] is not None and found.split() != match[3].split()):
        message = _(
            "The span should be “%(wanted)s”, but the text has “%(found)s” there. "
            "Was the .txt file changed?"
        )
        raise InputError(message % {"wanted": (match[3] or "")[:80], "found": found[:80]})
    return FileLabel(min(pieces)[0], max(pieces)[1], match[1])


def _lines(pair: Pair, labels: list[FileLabel]) -> Iterator[tuple[int, Row]]:
    """Makes a row of each line, with its offset. A span over a line break joins its lines."""
    waiting = labels[::-1]
    last_span_end = 0
    start = None
    for number, line in enumerate(re.finditer(r"[^\n]*\n?", pair.text), 1):
        if start is None:
            start = line.start()
            first_line = number
        while waiting and waiting[-1].start < line.end():
            last_span_end = max(last_span_end, waiting.pop().end)
        if last_span_end > line.end():
            continue
        if text := pair.text[start : line.end()].rstrip():
            end = max(start + len(text), last_span_end)
            place = within(pair.name and f"{pair.name}.txt", at_line(first_line))
            # brat cannot say that a line was looked at.
            yield start, Row(pair.text[start:end], place, module=pair.name, finished=None)
        start = None


def _indexed(pair: Pair) -> Iterator[tuple[int, Row]]:
    """Makes the rows that NAME.dex.jsonl lists, each with its offset."""
    line = 1
    try:
        for fields in map(json.loads, filter(None, pair.contents.split("\n"))):
            row = Row(
                pair.text[fields["start"] : fields["end"]],
                within(f"{pair.name}.txt", at_line(line)),
            )
            apply_metadata(row, fields)
            row.finished = fields[STATE_KEY] == NO_DF
            line += row.text.count("\n") + 1
            yield int(fields["start"]), row
    except (ValueError, TypeError, KeyError, RecursionError):
        message = _(
            "%(name)s is damaged. Take it out of the zip to read one requirement from each line."
        )
        raise InputError(message % {"name": f"{pair.name}.dex.jsonl"}) from None


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    records = iter(records)
    with zipfile.ZipFile(stream, "w") as archive:
        add_member(archive, "annotation.conf", _CONFIGURATION)
        for number in count(1):
            batch = list(islice(records, ROWS_PER_DOCUMENT))
            if not batch:
                break
            pair = _as_pair(f"requirements-{number:04}", batch)
            add_member(archive, f"{pair.name}.txt", pair.text)
            add_member(archive, f"{pair.name}.ann", pair.annotations)
            add_member(archive, f"{pair.name}.dex.jsonl", pair.contents)


def _as_pair(name: str, records: list[Record]) -> Pair:
    annotations: list[str] = []
    contents = []
    offset = 0
    for record in records:
        for span in record.spans or ():
            annotations.append(_span_line(len(annotations) + 1, record.text, span, offset))
        fields = {
            "start": offset,
            "end": offset + len(record.text),
            STATE_KEY: state_of(record),
            **metadata(record),
        }
        contents.append(dump(fields).decode() + "\n")
        offset += len(record.text) + 1
    text = "".join(f"{record.text}\n" for record in records)
    return Pair(name, text, "".join(annotations), "".join(contents))


def _span_line(number: int, text: str, span: Span, offset: int) -> str:
    # brat has no span over a line break, so such a span goes in pieces.
    pieces = list(_WITHIN_A_LINE.finditer(text, span.start, span.end))
    places = ";".join(f"{offset + piece.start()} {offset + piece.end()}" for piece in pieces)
    words = " ".join(piece[0] for piece in pieces)
    return f"T{number}\t{DF} {places}\t{words}\n"
