"""Word documents, as they read with tracked changes accepted. Page headers, footers and notes stay out."""

import re
import zipfile
from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from extraction.formats.document import Block, Paragraph, Table, open_document
from extraction.formats.document.blocks import is_obligation, is_sentence
from extraction.formats.ids import split_id
from extraction.formats.options import ReadOptions
from extraction.formats.passages import Place
from extraction.formats.rows import Opened
from extraction.formats.source import Source, damaged, parse_xml, read_member
from extraction.formats.word.styles import Numbering, Styles, is_on, value

_NOT_TEXT = re.compile(
    r"toc ?\d|table of figures|caption|title|subtitle|source code|html preformatted|dex note"
)
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WRAPPERS = {
    "sdt",
    "sdtContent",
    "customXml",
    "ins",
    "moveTo",
    "hyperlink",
    "smartTag",
    "fldSimple",
}


def read(source: Source, options: ReadOptions) -> Opened:
    with source.archive() as archive:
        body = _part(archive, r"document\d*")
        if body is None or (body := body.find("{*}body")) is None:
            raise damaged()
        styles = Styles(_part(archive, "styles"))
        numbering = Numbering(_part(archive, "numbering"))
    return open_document(list(_Walk(styles, numbering).blocks(body)), options)


def _part(archive: zipfile.ZipFile, pattern: str) -> Any:
    name = next(
        (name for name in archive.namelist() if re.fullmatch(rf"word/{pattern}\.xml", name)), None
    )
    return None if name is None else parse_xml(read_member(archive, name))


def _name(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def _children(element: Any, *names: str) -> Iterator[Any]:
    """Looks through content controls, links and tracked insertions."""
    for child in element:
        name = _name(child)
        if name in names:
            yield child
        elif name in _WRAPPERS:
            yield from _children(child, *names)


class _Walk:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self.styles, self.numbering = styles, numbering
        self.paragraphs, self.tables = count(1), count(1)

    def blocks(self, parent: Any) -> Iterator[Block]:
        for element in _children(parent, "p", "tbl"):
            if _name(element) == "p":
                if paragraph := self.paragraph(element, Place(paragraph=next(self.paragraphs))):
                    yield paragraph
                yield from self.boxed(element)
                continue
            rows = [
                list(_children(row, "tc"))
                for row in _children(element, "tr")
                if row.find("{*}trPr/{*}del") is None
            ]
            if len(rows) == 1 and len(rows[0]) == 1:  # A frame around text.
                yield from self.blocks(rows[0][0])
                continue
            table = next(self.tables)
            places = [Place(table=table, row=number) for number in range(1, len(rows) + 1)]
            yield Table(
                [[text for cell in row for text in self.cells(cell)] for row in rows], places
            )

    def boxed(self, paragraph: Any) -> Iterator[Block]:
        """What its text boxes state. Most boxes are only the labels of a diagram."""
        for box in paragraph.iter("{*}txbxContent"):
            # Word saves each box a second time for older programs. A box within a box is read with the outer one.
            outer = takewhile(lambda each: each is not paragraph, box.iterancestors())
            if not any(
                _name(each) in ("Fallback", "del", "moveFrom", "txbxContent") for each in outer
            ):
                texts = (
                    "".join(text for text, _bold in _runs(each)).strip()
                    for each in box.iter("{*}p")
                )
                if any(is_sentence(text) or is_obligation(text) for text in texts):
                    yield from self.blocks(box)

    def cells(self, cell: Any) -> list[str]:
        """The cell's text, then an empty cell for each further column that it covers."""
        lines = []
        for element in _children(cell, "p", "tbl"):
            for paragraph in element.iter("{*}p") if _name(element) == "tbl" else [element]:
                label = self.numbering.next_label(self.styles.of(paragraph).list)
                lines.append(
                    f"{label or ''} {''.join(text for text, _bold in _runs(paragraph))}".strip()
                )
        span = value(cell, "{*}tcPr/{*}gridSpan")
        return ["\n".join(filter(None, lines))] + [""] * (
            min(int(span), 63) - 1 if span.isdecimal() else 0
        )

    def paragraph(self, element: Any, place: Place) -> Paragraph | None:
        style = self.styles.of(element)
        label = self.numbering.next_label(style.list)
        runs = list(_runs(element))
        text = "".join(text for text, _bold in runs).strip()
        if not text or _NOT_TEXT.fullmatch(style.name):
            return None
        if label and split_id(label)[0]:
            text, label = f"{label} {text}", None
        is_bold = all(bold for text, bold in runs if text.strip())
        is_item = label == "" or style.name.startswith("list bullet")
        paragraph = Paragraph.typed(text, place, style.level, is_item=is_item, is_bold=is_bold)
        if label and not paragraph.number:
            paragraph.number, paragraph.is_item = label, not re.search(r"\d\.\d", label)
        return paragraph


def _runs(paragraph: Any) -> Iterator[tuple[str, bool]]:
    for run in _children(paragraph, "r"):
        text, on = "", set()
        for child in run:
            name = _name(child)
            if name == "rPr":
                on = {_name(setting) for setting in child if is_on(setting)}
            else:
                text += (child.text or "") if name == "t" else _CHARACTERS.get(name, "")
        if on.isdisjoint(("strike", "dstrike", "vanish")):
            yield text, "b" in on
