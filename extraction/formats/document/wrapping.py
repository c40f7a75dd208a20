"""Joins the lines of a sentence that its author wrapped by pressing Enter."""

import re
from collections import Counter

from extraction.formats.document.blocks import (
    Block,
    Paragraph,
    Table,
    continues_story,
    is_sentence,
    unwrap,
)
from extraction.formats.document.fields import split_field
from extraction.formats.ids import split_id
from extraction.text.width import display_width, is_wide

_FULL_LINE = range(54, 111)
"""The widths at which a line of Chinese fills a page, counting each character as two."""
_SLACK = 3
_MOST_LINES = 40
_MOST_LONG_LINES = 0.6
_SHORTEST_CUT_LINE = 20
_SHORTEST_CUT_LOWER_CASE_LINE = 50
_CANNOT_END = re.compile(r"(\b([Tt]he|an?|of|to|and|or|with|by|that|be|is|are|shall)|[,，、])$")
_REST_OF_A_WORD = re.compile(r"\w{1,2}[，。；]")


def join_wrapped(blocks: list[Block]) -> list[Block]:
    """Joins wrapped lines, if they end as a sentence. A list often has no full stops at all."""
    margins = _margins(blocks)
    joined: list[Block] = []
    start = 0
    while start < len(blocks):
        first = blocks[start]
        lines = _story_lines(blocks, start) or _wrapped_lines(blocks, start, margins)
        if isinstance(first, Paragraph):
            for line in lines:
                first.text = unwrap(first.text, line)
        joined.append(first)
        start += 1 + len(lines)
    return joined


def _story_lines(blocks: list[Block], start: int) -> list[str]:
    """Gives the further clauses of a story that has a line for each."""
    first = blocks[start]
    lines: list[str] = []
    for index in range(start + 1, min(start + _MOST_LINES, len(blocks))):
        line = blocks[index]
        if isinstance(first, Table) or isinstance(line, Table) or first.level or line.level:
            break
        if line.is_item or not continues_story(first.text, line.text):
            break
        lines.append(line.text)
    return lines


def _wrapped_lines(blocks: list[Block], start: int, margins: set[int]) -> list[str]:
    """Gives the further lines of the paragraph at `start`."""
    first = blocks[start]
    if not _is_open(first) or not isinstance(first, Paragraph):
        return []
    above = first.text
    lines: list[str] = []
    for block in blocks[start + 1 : start + _MOST_LINES]:
        if not isinstance(block, Paragraph) or not _may_continue(above, block):
            break
        is_lower_case = bool(lines) and block.text[0].islower()
        if not is_lower_case and not _is_cut(above, block, margins):
            break
        lines.append(block.text)
        if is_sentence(block.text):
            return lines
        above = block.text
    return []


def _is_open(block: Block) -> bool:
    """Says whether the block is running text that stops short of a sentence's end."""
    if not isinstance(block, Paragraph) or block.level or block.is_bold or block.aside:
        return False
    if block.is_aside or not block.text:
        return False
    return block.text[-1].isalnum() or block.text[-1] in ",，、-"


def _may_continue(above: str, line: Paragraph) -> bool:
    if line.level or line.is_item or line.number or line.is_bold or line.aside or line.is_aside:
        return False
    if line.name or split_id(line.text)[0] or split_field(line.text).label:
        return False
    return not above.endswith((":", "：", "?"))


def _is_cut(above: str, line: Paragraph, margins: set[int]) -> bool:
    """Says whether the line above was cut in the middle of a sentence."""
    if _CANNOT_END.search(above[-8:]):
        return True
    if not is_wide(above[-1]) and not is_wide(line.text[0]):
        # A short line that is in lower case itself is more likely one of a list.
        shortest = _SHORTEST_CUT_LOWER_CASE_LINE if above[0].islower() else _SHORTEST_CUT_LINE
        return len(above) > shortest and line.text[0].islower()
    width = display_width(above)
    return width in margins or (width in _FULL_LINE and bool(_REST_OF_A_WORD.match(line.text)))


def _margins(blocks: list[Block]) -> set[int]:
    """Finds the widths at which Chinese was cut: most unfinished long lines are about as wide."""
    widths: Counter[int] = Counter()
    for block in blocks:
        if isinstance(block, Paragraph) and _is_open(block) and not block.text.isascii():
            widths[display_width(block.text)] += 1
    long_lines = sum(count for width, count in widths.items() if width >= _FULL_LINE.start)
    margins: set[int] = set()
    for margin in _FULL_LINE:
        near = range(margin - _SLACK, margin + _SLACK + 1)
        if sum(widths[width] for width in near) >= max(2, _MOST_LONG_LINES * long_lines):
            margins.update(near)
    return margins
