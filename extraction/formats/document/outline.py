"""Takes out what is only layout, and finds the headings that an author typed without a heading style."""

import re

from extraction.formats.document.blocks import Block, Paragraph, is_clause_number, is_title
from extraction.formats.headers import header_key
from extraction.formats.ids import split_id

_CONTENTS = re.compile(r"(tableof)?contents?|目录|目次")
_CONTENTS_ENTRY = re.compile(r"(\.{4}|…{2}|·{4}|(\. ){4}|\t)\s*[\divx]{1,4}$")
_CAPTION = re.compile(r"(Figure|Fig\.|Table|[图表])\s*\d+([-.]\d+)*(\s*[:：—–.]|\s+[^a-z]|$)")
_DRAWING = re.compile("[─-╿]{3}|^[│┃║]")
_TYPED = 100
"""Typed headings stand under any styled one."""
_NUMBER_STYLES = [r"第.*章", r"第.*节", r"[一-十]+[、．.]", r"[(（][一-鿿]+[)）]", r"\d+[.、．]?"]


def tidy(blocks: list[Block]) -> list[Block]:
    blocks = _without_contents([block for block in blocks if not _is_layout(block)])
    for block in blocks:
        # Clauses are often numbered by giving them a heading style.
        if (
            isinstance(block, Paragraph)
            and block.level
            and block.text.endswith((".", "。"))
            and len(block.text.encode()) > 30
        ):
            block.level = 0
    mark_typed_headings(blocks)
    return _without_title(blocks)


def _is_layout(block: Block) -> bool:
    if not isinstance(block, Paragraph):
        return not block.rows
    text = block.text
    if block.is_aside or not any(map(str.isalpha, text)) or _DRAWING.search(text):
        return True
    return len(text) < 200 and bool(_CONTENTS_ENTRY.search(text) or _CAPTION.match(text))


def _without_contents(blocks: list[Block]) -> list[Block]:
    """A typed contents page is a run of titles, each of which comes again later."""
    titles = [
        header_key(block.text[:200].rstrip("0123456789 ")) if isinstance(block, Paragraph) else ""
        for block in blocks[:100_000]
    ]
    start = next(
        (index for index, title in enumerate(titles[:200]) if _CONTENTS.fullmatch(title)), None
    )
    if start is None:
        return blocks
    last = {title: index for index, title in enumerate(titles)}
    end = start + 1
    while end < len(titles) and titles[end] and last[titles[end]] > end:
        if end > start + 1 and titles[end] == titles[start + 1]:
            break
        end += 1
    heading = blocks[start]
    return blocks[: start + (isinstance(heading, Paragraph) and heading.level > 0)] + blocks[end:]


def mark_typed_headings(blocks: list[Block]) -> None:
    styled = sum(isinstance(block, Paragraph) and block.level > 0 for block in blocks) > 1
    levels = [_number_level(block) for block in blocks]
    for index, block in enumerate(blocks[:-1]):
        if not isinstance(block, Paragraph) or block.level or not is_title(block.text):
            continue
        if re.search(r"[:：]", split_id(block.text)[1].rstrip(":：")) and not block.is_bold:
            continue
        if level := levels[index]:
            in_list = levels[index + 1] == level or (index > 0 and levels[index - 1] == level)
            is_heading = block.is_bold or level < 4 or not (in_list or (styled and block.is_item))
            block.level = _TYPED + level if is_heading else 0
        elif (
            block.is_bold
            and not block.is_item
            and not block.text.endswith((":", "："))
            and not split_id(block.text)[0]
        ):
            block.level = 2 * _TYPED


def _number_level(block: Block) -> int:
    if not isinstance(block, Paragraph) or not block.number:
        return 0
    if is_clause_number(block.number):
        return len(_NUMBER_STYLES) + block.number.rstrip(".").count(".")
    chinese = re.sub("[一二三四五六七八九十]", "一", block.number)
    return next(
        (level for level, style in enumerate(_NUMBER_STYLES, 1) if re.fullmatch(style, chinese)), 0
    )


def _without_title(blocks: list[Block]) -> list[Block]:
    """The document's title is above every heading, and so tells no module from another."""
    headings = [block for block in blocks if isinstance(block, Paragraph) and block.level]
    # Where the chapters are numbered, a cover may have several large lines.
    most = 5 if any(heading.number for heading in headings) else 1
    titles: set[int] = set()
    for index, title in enumerate(headings[: min(most, len(headings) - 1)]):
        if title.number or split_id(title.text)[0]:
            break
        if all(heading.level > title.level for heading in headings[index + 1 :]) or (
            index == 0 and title.level > headings[1].level
        ):
            titles.add(id(title))
    return [block for block in blocks if id(block) not in titles]
