"""Walks the body of a Word document and gives its paragraphs and tables."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from extraction.formats.document import Block, Paragraph, Table
from extraction.formats.document.blocks import is_sentence
from extraction.formats.ids import split_id
from extraction.formats.passages import Place
from extraction.formats.word import shapes
from extraction.formats.word.elements import attribute, children, local_name, value, whole_number
from extraction.formats.word.numbering import BULLET, Numbering
from extraction.formats.word.runs import Content, add_runs
from extraction.formats.word.styles import Style, StyleSheet

_ASIDE_STYLES = re.compile(r"toc ?\d|toc heading|目录 ?\d|table of figures|dex note")
_MOST_COLUMNS = 63
"""Word's own limit."""


class _BodyParagraph(NamedTuple):
    """A paragraph of the file."""

    element: Any
    style: Style
    label: str | None
    content: Content


class Body:
    def __init__(
        self,
        styles: StyleSheet,
        numbering: Numbering,
        notes: dict[tuple[str, str], Any],
        pages: dict[Any, int],
    ) -> None:
        self._styles = styles
        self._numbering = numbering
        self._notes = notes
        self._pages = pages
        self._paragraph_numbers = count(1)
        self._table_numbers = count(1)
        self._title_styles = {"title", "subtitle"}
        """Each gives the document's title once, before the first heading. Later it is a heading."""

    def blocks(self, parent: Any) -> Iterator[Block]:
        """Yields the paragraphs and tables in order.

        Notes and text boxes follow their paragraph, or the whole list or table that it is in.
        """
        waiting: list[Block] = []
        for item in self._items(parent):
            if not isinstance(item, _BodyParagraph):
                yield from waiting
                waiting = []
                yield from self._table(item)
                continue
            place = Place(self._pages.get(item.element), paragraph=next(self._paragraph_numbers))
            paragraph = self._paragraph(item, place)
            if waiting and not (paragraph and paragraph.is_item and not paragraph.level):
                yield from waiting
                waiting = []
            if paragraph:
                yield paragraph
            if item.content.notes or item.content.drawings:
                waiting += self._attached(item.content, place)
        yield from waiting

    def _items(self, parent: Any) -> Iterator[Any]:
        """Yields each paragraph as a `_BodyParagraph`, and each table as its element."""
        content = Content()
        for element in children(parent, "p", "tbl"):
            if local_name(element.tag) == "tbl":
                yield element
                continue
            style = self._styles.of(element)
            add_runs(content, element, self._styles, is_bold=style.is_bold)
            if style.is_joined and _is_followed_by_paragraph(element):
                continue
            label = None if style.is_joined else self._numbering.next_label(style)
            content.text = content.text.strip()
            yield _BodyParagraph(element, style, label, content)
            content = Content()

    def _paragraph(self, item: _BodyParagraph, place: Place) -> Paragraph | None:
        text = item.content.text
        label = item.label
        if not text:
            return None
        if self._is_aside(item):
            return Paragraph(f"{label or ''} {text}".lstrip(), place, is_aside=True)
        if label and split_id(label)[0]:
            text = f"{label} {text}"
            label = None
        is_item = label == BULLET or item.style.name.startswith("list bullet")
        paragraph = Paragraph.typed(
            text, place, item.style.level, is_item=is_item, is_bold=item.content.is_bold
        )
        paragraph.indent = item.style.list_depth or item.style.indent
        if label and not paragraph.number:
            paragraph.number = label
            paragraph.is_item = not re.search(r"\d\.\d", label)
        return paragraph

    def _is_aside(self, item: _BodyParagraph) -> bool:
        name = item.style.name
        if name in self._title_styles and not item.label:
            self._title_styles.remove(name)
            return True
        if item.style.level:
            self._title_styles.clear()
        if name == "caption":
            return not is_sentence(item.content.text)
        return _ASIDE_STYLES.fullmatch(name) is not None

    def _attached(self, content: Content, place: Place) -> Iterator[Block]:
        """Yields the notes that a paragraph cites and the text boxes that it anchors."""
        for key in content.notes:
            note = self._notes.pop(key, None)
            if note is not None:
                attached: list[Block] = []
                yield from (Paragraph(line, place) for line in self._lines(note, place, attached))
                yield from attached
        for drawing in content.drawings:
            for box in shapes.text_boxes(drawing):
                lines = self._unnumbered_lines(box)
                if lines and shapes.is_label(box, lines):
                    yield Paragraph(" ".join(lines), place, is_aside=True)
                else:
                    yield from self.blocks(box)

    def _unnumbered_lines(self, box: Any) -> list[str]:
        lines = []
        for paragraph in box.iter("{*}p"):
            content = Content()
            add_runs(content, paragraph, self._styles, is_bold=False)
            lines.append(content.text.strip())
        return list(filter(None, lines))

    def _table(self, element: Any) -> Iterator[Block]:
        rows = _rows(element)
        if len(rows) == 1 and len(_cells(rows[0])) == 1:  # A frame around text.
            (cell,) = _cells(rows[0])
            yield from self.blocks(cell)
            return
        table = Table([], [])
        attached: list[Block] = []
        number = next(self._table_numbers)
        for row_number, row in enumerate(rows, 1):
            place = Place(self._page_of(row), table=number, row=row_number)
            table.rows.append(self._row(row, place, attached))
            table.places.append(place)
        yield table
        yield from attached

    def _page_of(self, row: Any) -> int | None:
        if not self._pages:
            return None
        return next(filter(None, map(self._pages.get, row.iter("{*}p"))), None)

    def _row(self, row: Any, place: Place, attached: list[Block]) -> list[str]:
        """Reads a row's cells. A merged one has its text at its top left, as in a sheet."""
        texts = [""] * min(whole_number(value(row, "{*}trPr/{*}gridBefore")), _MOST_COLUMNS)
        for cell in _cells(row):
            settings = _cell_settings(cell)
            is_covered = settings.get("vMerge", "restart") != "restart"
            if is_covered and cell.find(".//{*}t") is None:
                texts.append("")  # Word gives its empty paragraph no number.
            else:
                texts.append("\n".join(self._lines(cell, place, attached)))
            span = whole_number(settings.get("gridSpan", ""), 1)
            texts += [""] * (min(span, _MOST_COLUMNS) - 1)
        return texts

    def _lines(self, parent: Any, place: Place, attached: list[Block]) -> list[str]:
        """Gives the lines of a cell or a note. A table within it gives a line for each row."""
        lines = []
        for item in self._items(parent):
            if isinstance(item, _BodyParagraph):
                lines.append(f"{item.label or ''} {item.content.text}".strip())
                if item.content.notes or item.content.drawings:
                    attached += self._attached(item.content, place)
                continue
            for row in _rows(item):
                lines.append(" | ".join(filter(None, self._row(row, place, attached))))
        return list(filter(None, lines))


def _rows(table: Any) -> list[Any]:
    return [row for row in children(table, "tr") if row.find("{*}trPr/{*}del") is None]


def _cells(row: Any) -> list[Any]:
    return list(children(row, "tc"))


def _cell_settings(cell: Any) -> dict[str, str]:
    settings = {}
    for setting in next(cell.iterchildren("{*}tcPr"), ()):
        name = local_name(setting.tag)
        if name in ("vMerge", "gridSpan"):
            settings[name] = attribute(setting, "val")
    return settings


def _is_followed_by_paragraph(element: Any) -> bool:
    following = next(element.itersiblings("{*}p", "{*}tbl"), None)
    return following is not None and local_name(following.tag) == "p"
