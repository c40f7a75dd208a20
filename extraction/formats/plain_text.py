"""Plain text: a requirement on each line, or a typed document with headings or forms."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, islice, pairwise

from extraction.formats import limits
from extraction.formats.document import Block, Paragraph, open_document
from extraction.formats.document.blocks import continues_story, is_sentence, unwrap
from extraction.formats.document.fields import FieldRole, id_field, known_field, role
from extraction.formats.document.headings import mark_typed_headings
from extraction.formats.document.preformatted import indented
from extraction.formats.ids import split_id
from extraction.formats.options import ReadOptions
from extraction.formats.passages import PassageKind, Place
from extraction.formats.rows import Opened, Row, Rows, Setting, at_line
from extraction.formats.source import Source
from extraction.text.width import is_wide

_SAMPLE_SIZE = 80_000
_LINES_AT_ONCE = 1000
_WRAPPED_WIDTHS = range(50, 101)  # How long a line is that an editor has wrapped.
_NOWHERE = Place()


def read(source: Source, options: ReadOptions) -> Opened:
    encoding = source.encoding(options.encoding)
    options = replace(options, encoding=encoding)
    with source.text(encoding) as file:
        sample = _blocks(file.read(_SAMPLE_SIZE).split("\n"))
    if _is_document(sample):
        lines = source.whole_text(encoding).split("\n")
        limits.check_rows(len(lines))
        return open_document([*_blocks(lines)], options)
    # A line that happens to start with a number stays whole; a list's numbers and ids come off.
    is_list = sum(bool(line.number or line.is_item) for line in sample) > len(sample) / 2
    has_ids = sum(bool(split_id(line.text)[0]) for line in sample) > len(sample) / 4

    def rows(*, is_whole: bool = False) -> Rows:
        with source.text(encoding) as file:
            lines = iter(partial(file.readline, limits.MAX_WHOLE_SIZE), "")
            for number, text in _paragraphs(lines):
                if is_list:
                    text = Paragraph.typed(text, _NOWHERE).text
                row = Row(text, at_line(number))
                if has_ids:
                    row.id, row.text = split_id(text)
                if is_whole:
                    row.setting = Setting(PassageKind.PARAGRAPH, Place(line=number))
                yield row

    return Opened(rows, options, whole=partial(rows, is_whole=True))


def _blocks(lines: list[str]) -> list[Paragraph]:
    paragraphs = []
    for number, text in _paragraphs(lines):
        margin = lines[number - 1].removesuffix(lines[number - 1].lstrip())
        paragraphs.append(indented(margin + text, Place(line=number)))
    return paragraphs


def _is_document(sample: list[Paragraph]) -> bool:
    """Says whether it has forms or headings, rather than one requirement on each line."""
    if sum(bool(id_field(line)) for line in sample) > max(1, len(sample) / 30):
        return True
    labels = [field.label for field in map(known_field, sample) if field]
    if sum(role(label) is FieldRole.STORY for label in labels) >= max(2, len(sample) / 40):
        return True
    blocks: list[Block] = [replace(paragraph) for paragraph in sample]
    mark_typed_headings(blocks)
    headings = [block for block in blocks if isinstance(block, Paragraph) and block.level]
    if len(headings) >= max(2, len(blocks) / 40):
        return True
    # An id with a title, and the requirement on the lines below.
    titles = 0
    for (id, title), (next_id, _text) in pairwise(split_id(line.text) for line in sample):
        if id and not is_sentence(title) and not next_id:
            titles += 1
    return titles >= max(2, len(sample) / 10)


def _paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yields each line with its number, but the lines of a hard-wrapped paragraph as one."""
    numbered = ((number, line.strip()) for number, line in enumerate(lines, 1))
    for is_text, run in groupby(numbered, key=lambda line: bool(line[1])):
        if is_text:
            while some := list(islice(run, _LINES_AT_ONCE)):
                yield from _unwrapped(some)
        else:
            for number, _empty in run:
                limits.check_lines(number)


def _unwrapped(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    first, text = lines[0]
    # One requirement to a line may have no full stops at all; wrapped text ends with one.
    may_wrap = is_sentence(lines[-1][1])
    for (_number, above), (number, line) in pairwise(lines):
        if (may_wrap and _continues(above, line)) or continues_story(text, line):
            text = unwrap(text, line)
        else:
            yield first, text
            first = number
            text = line
    yield first, text


def _continues(above: str, line: str) -> bool:
    """Says whether a line is the rest of a sentence that was wrapped at the end of `above`."""
    if len(above) not in _WRAPPED_WIDTHS or above[0].isspace():
        return False
    if is_sentence(above) or is_wide(above[-1]) or above[-1] in ":?":
        return False
    return line[0].islower() and not Paragraph.typed(line, _NOWHERE).number
