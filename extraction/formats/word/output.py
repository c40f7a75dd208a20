"""A new Word file, made with python-docx, for everything that DEX writes as one."""

import io
import re
import zipfile
from collections.abc import Iterable
from copy import copy
from enum import StrEnum
from typing import IO, cast

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_COLOR_INDEX
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.text.paragraph import CT_P
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph

from extraction.formats.archives import add_member

A4 = (Mm(210), Mm(297))
_FONTS = {"ascii": "Calibri", "hAnsi": "Calibri", "cs": "Calibri", "eastAsia": "SimSun"}
_WORD_2013 = "15"
_LONGEST_PROPERTY = 255
_TEXT = qn("w:t")
_BREAK_OR_TAB = re.compile("[\t\n\r]")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Emphasis(StrEnum):
    NONE = "none"
    BOLD = "bold"
    HIGHLIGHT = "highlight"


TextRun = tuple[str, Emphasis]


def writable(text: str) -> str:
    """Gives a text without the characters that a Word file cannot hold."""
    return _NOT_XML.sub(" ", text).replace("\r\n", "\n")


def element(tag: str, *children: BaseOxmlElement, **attributes: object) -> BaseOxmlElement:
    """Makes an element for which python-docx has no call."""
    named = {qn(f"w:{name}"): str(value) for name, value in attributes.items()}
    made = OxmlElement(f"w:{tag}", named)
    made.extend(children)
    return made


class WordFile:
    """An A4 document that is written from the top, in time proportional to its length.

    python-docx makes one blank paragraph for each style and sequence of emphases. Copying that and
    filling in its texts is many times faster than making each paragraph anew.
    """

    def __init__(self, title: str = "", author: str = "") -> None:
        self.document = docx.Document()
        section = self.document.sections[0]
        section.page_width, section.page_height = A4
        self._end = self.document.element.body.sectPr
        self._blank_paragraphs: dict[tuple[object, ...], CT_P] = {}
        self._replace_template_settings()
        properties = self.document.core_properties
        properties.title = writable(title)[:_LONGEST_PROPERTY]
        properties.author = writable(author)[:_LONGEST_PROPERTY]
        properties.comments = ""

    def _replace_template_settings(self) -> None:
        """Sets a Chinese font, turns compatibility mode off, and drops the template's thumbnail."""
        default, *others = self.document.styles.element.xpath(".//w:rFonts")
        default.getparent().replace(default, element("rFonts", **_FONTS))
        for fonts in others:
            fonts.getparent().remove(fonts)
        modes = './/w:compatSetting[@w:name="compatibilityMode"]'
        for mode in self.document.settings.element.xpath(modes):
            mode.set(qn("w:val"), _WORD_2013)
        links = self.document.part.package.rels
        for key, link in list(links.items()):
            if link.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
                del links[key]

    def style(
        self,
        name: str,
        size: float,
        *,
        colour: str = "000000",
        is_bold: bool = False,
        before: float = 0,
        after: float = 0,
    ) -> ParagraphStyle:
        """Defines a style of paragraph, or redefines one of Word's own. Sizes are in points."""
        styles = self.document.styles
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        style.font.size = Pt(size)
        style.font.bold = is_bold
        style.font.italic = False
        style.font.color.rgb = RGBColor.from_string(colour)
        style.paragraph_format.space_before = Pt(before)
        style.paragraph_format.space_after = Pt(after)
        return style

    def append(self, block: BaseOxmlElement) -> None:
        # python-docx's own calls search the whole body for its end, each time.
        self._end.addprevious(block)

    def paragraph(
        self, style: ParagraphStyle, text: str = "", within: BaseOxmlElement | None = None
    ) -> Paragraph:
        """Adds a paragraph of plain text to the document, or to a cell of a table."""
        block = self.new_paragraph(style, [(text, Emphasis.NONE)])
        if within is None:
            self.append(block)
        else:
            within.append(block)
        return Paragraph(block, self.document)

    def new_paragraph(self, style: ParagraphStyle, runs: Iterable[TextRun]) -> CT_P:
        """Makes a paragraph for `append`. Empty runs are left out."""
        texts = []
        emphases = []
        for text, emphasis in runs:
            if text:
                texts.append(text)
                emphases.append(emphasis)
        key = (style.element, *emphases)
        if key not in self._blank_paragraphs:
            self._blank_paragraphs[key] = self._blank_paragraph(style, emphases)
        block = copy(self._blank_paragraphs[key])  # lxml copies an element with all its children.
        for placeholder, text in zip(list(block.iter(_TEXT)), texts, strict=True):
            if text.isprintable():
                placeholder.text = text
            else:
                _set_special_text(placeholder, text)
        return block

    def _blank_paragraph(self, style: ParagraphStyle, emphases: Iterable[Emphasis]) -> CT_P:
        paragraph = Paragraph(cast(CT_P, element("p")), self.document)
        paragraph.style = style
        for emphasis in emphases:
            # Given a space, python-docx marks the run's white space as significant.
            run = paragraph.add_run(" ")
            if emphasis is Emphasis.BOLD:
                run.bold = True
            elif emphasis is Emphasis.HIGHLIGHT:
                run.font.highlight_color = WD_COLOR_INDEX.YELLOW
        return paragraph._p

    def save(self, stream: IO[bytes]) -> None:
        """Writes the file with no dates in its archive, so that equal content gives equal bytes."""
        saved = io.BytesIO()
        self.document.save(saved)
        with zipfile.ZipFile(saved) as dated, zipfile.ZipFile(stream, "w") as archive:
            for name in dated.namelist():
                add_member(archive, name, dated.read(name))


def _set_special_text(placeholder: BaseOxmlElement, text: str) -> None:
    """Fills in a text that may hold tabs, line breaks or characters that XML forbids."""
    text = writable(text)
    if _BREAK_OR_TAB.search(text):
        run = placeholder.getparent()
        run.text = text  # python-docx makes an element of each tab and line break.
    else:
        placeholder.text = text
