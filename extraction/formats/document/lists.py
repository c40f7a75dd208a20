"""Tells how the items of a list are nested."""

from extraction.formats.document.blocks import COLONS, Paragraph
from extraction.formats.ids import is_clause_number, number_style


class Nesting:
    """The paragraphs that the next item may stand under: a lead-in, and the items above it."""

    def __init__(self) -> None:
        self._lead_in: list[Paragraph] = []
        self._items: list[Paragraph] = []

    def enter(self, paragraph: Paragraph) -> tuple[list[Paragraph], int]:
        """Gives the paragraph's parents, outermost first, and its level if it is an item."""
        if not paragraph.is_item:
            is_lead_in = paragraph.text.endswith(COLONS) or is_clause_number(paragraph.number)
            self._lead_in = [paragraph] if is_lead_in else []
            self._items = []
            return [], 0
        while self._items and self._items[-1].indent > paragraph.indent:
            self._items.pop()
        # Where nothing is indented, a new style of number opens a list within the last item.
        styles = list(map(_style, self._items))
        if _style(paragraph) in styles:
            del self._items[styles.index(_style(paragraph)) :]
        parents = self._lead_in + self._items
        self._items.append(paragraph)
        return parents, len(self._items)


def _style(item: Paragraph) -> tuple[int, str]:
    return item.indent, number_style(item.number)


def is_nested(line: Paragraph, outer: Paragraph) -> bool:
    """Says whether the line is an item within the paragraph, and not the next one of its list."""
    if not line.is_item or not outer.is_item:
        return line.is_item
    return line.indent >= outer.indent and _style(line) != _style(outer)
