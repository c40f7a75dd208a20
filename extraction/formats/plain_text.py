"""Plain text: a requirement on each line, or a typed document with numbered headings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise

from extraction.formats import limits
from extraction.formats.document import Block, Paragraph, open_document
from extraction.formats.document.blocks import is_sentence, unwrap
from extraction.formats.document.fields import id_field
from extraction.formats.document.outline import mark_typed_headings
from extraction.formats.ids import split_id
from extraction.formats.options import ReadOptions
from extraction.formats.passages import PassageKind, Place
from extraction.formats.rows import Opened, Row, Rows, Setting, in_words
from extraction.formats.source import Source
from extraction.text.width import is_wide

_SAMPLE_SIZE = 200_000


def read(source: Source, options: ReadOptions) -> Opened:
    encoding = source.encoding(options.encoding)
    options = replace(options, encoding=encoding)
    with source.text(encoding) as file:
        sample = [
            Paragraph.typed(text, place)
            for place, text in _paragraphs(file.read(_SAMPLE_SIZE).split("\n"))
        ]
    if _is_document(sample):
        lines = source.whole_text(encoding).split("\n")
        limits.check_rows(len(lines))
        return open_document(
            [Paragraph.typed(text, place) for place, text in _paragraphs(lines)], options
        )
    # A line that happens to start with a number stays whole; a list's numbers and ids are taken off.
    is_list = sum(bool(line.number or line.is_item) for line in sample) > len(sample) / 2
    has_ids = sum(bool(split_id(line.text)[0]) for line in sample) > len(sample) / 4

    def rows() -> Rows:
        with source.text(encoding) as file:
            for place, line in _paragraphs(iter(lambda: file.readline(limits.MAX_WHOLE_SIZE), "")):
                text = Paragraph.typed(line, place).text if is_list else line
                id, text = split_id(text) if has_ids else ("", text)
                yield Row(text, in_words(place), id, setting=Setting(PassageKind.PARAGRAPH, place))

    return Opened(rows, options)


def _is_document(sample: list[Paragraph]) -> bool:
    blocks: list[Block] = [replace(paragraph) for paragraph in sample]
    if sum(bool(id_field(block)) for block in blocks) > max(1, len(blocks) / 30):
        return True
    mark_typed_headings(blocks)
    headings = [block for block in blocks if isinstance(block, Paragraph) and block.level]
    if len(headings) >= max(2, len(blocks) / 40) and re.search("[1一]", headings[0].number):
        return len({heading.number for heading in headings}) > len(headings) / 2
    # An id with a title, and the requirement on the lines below.
    ids = [split_id(paragraph.text) for paragraph in sample]
    titles = sum(
        bool(id) and not is_sentence(title) and not after
        for (id, title), (after, _text) in pairwise(ids)
    )
    return titles >= max(2, len(sample) / 10)


def _paragraphs(lines: Iterable[str]) -> Iterator[tuple[Place, str]]:
    """Each line with its place, but the lines of a hard-wrapped paragraph as one."""
    numbered = ((number, line.strip()) for number, line in enumerate(lines, 1))
    for is_text, run in groupby(numbered, key=lambda line: bool(line[1])):
        for number, _empty in () if is_text else run:
            limits.check_lines(number)
        while is_text and (part := list(islice(run, 1000))):
            first, text = part[0]
            # One requirement to a line may have no full stops at all; wrapped text ends with one.
            may_wrap = is_sentence(part[-1][1])
            for (_number, above), (number, line) in pairwise(part):
                if may_wrap and _continues(above, line):
                    text = unwrap(text, line)
                else:
                    yield Place(line=first), text
                    first, text = number, line
            yield Place(line=first), text


def _continues(above: str, line: str) -> bool:
    is_cut = (
        50 <= len(above) <= 100
        and not is_sentence(above)
        and not is_wide(above[-1])
        and above[-1] not in ":?"
    )
    return (
        is_cut
        and line[0].islower()
        and not above[0].isspace()
        and not Paragraph.typed(line, Place()).number
    )
