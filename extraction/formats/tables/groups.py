"""Rows that name a group of the rows below them, such as "一、停车" across a whole table."""

import re
from typing import NamedTuple

from extraction.formats.ids import bare_number, is_id, number_style, split_number
from extraction.formats.tables.layout import Layout

_CHINESE_STYLES = ("第一部分", "第一章", "第一节", "一", "(一)")
_UNNUMBERED = len(_CHINESE_STYLES)
_NUMBER_CELL = re.compile(r"[(（]?([一二三四五六七八九十]{1,3}|\d{1,3}(\.\d{1,3})*)[)）.、]?")
_LONGEST_TITLE = 60


class RowGroup(NamedTuple):
    title: str
    rank: int
    """Lower for the outer groups."""
    number: str = ""
    """If it is not empty, only the rows that are numbered on from it belong to the group."""

    def holds(self, cells: list[str]) -> bool:
        if not self.number:
            return True
        number = _number_of(cells)
        return not number or number.startswith(f"{self.number}.")


def group_in(cells: list[str], following: list[str], layout: Layout) -> RowGroup | None:
    """Gives the group that the row names, if that is all that it does."""
    # Most rows end here: their text is a sentence.
    text = cells[layout.text].strip() if layout.text < len(cells) else ""
    if len(text) > _LONGEST_TITLE or text.endswith((".", "。", "；")):
        return None
    filled = [*dict.fromkeys(filter(None, map(str.strip, cells)))]
    if len(filled) == 2 and _NUMBER_CELL.fullmatch(filled[0]):
        number = filled[0]
        title = " ".join(filled)
    elif len(filled) == 1:
        title = filled[0]
        number = split_number(title)[0]
    else:
        return None
    if len(layout.names) == 1 or len(title) > _LONGEST_TITLE or title.endswith((".", "。", "；")):
        return None
    if number_style(number) in _CHINESE_STYLES:
        return RowGroup(title, _CHINESE_STYLES.index(number_style(number)))
    number = bare_number(number)
    if number and _number_of(following).startswith(f"{number}."):
        return RowGroup(title, _UNNUMBERED + 1 + number.count("."), number)
    column = list(map(str.strip, cells)).index(filled[-1])
    is_content = column >= layout.text or column == layout.title or column in layout.modules
    if is_content or is_id(title) or not any(map(str.isalpha, title)):
        return None
    return RowGroup(title, _UNNUMBERED)


def _number_of(cells: list[str]) -> str:
    first = next(filter(None, map(str.strip, cells)), "")
    number = first if _NUMBER_CELL.fullmatch(first) else split_number(first)[0]
    return bare_number(number)
