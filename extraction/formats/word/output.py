"""A new Word file, made with python-docx, for everything that DEX writes as one."""

import io
import re
import zipfile
from copy import deepcopy
from typing import IO, cast

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_COLOR_INDEX
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.text.paragraph import CT_P
from docx.oxml.text.run import CT_R
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph

from extraction.formats.archives import add_member

A4 = (Mm(210), Mm(297))
_FONTS = {"ascii": "Calibri", "hAnsi": "Calibri", "cs": "Calibri", "eastAsia": "SimSun"}
_WORD_2013 = "15"
_BREAK_OR_TAB = re.compile("[\t\n\r]")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    """Gives a text without the characters that a Word file cannot hold."""
    return _NOT_XML.sub(" ", text).replace("\r\n", "\n")


def element(tag: str, **attributes: object) -> BaseOxmlElement:
    """Makes an element for which python-docx has no call."""
    named = {qn(f"w:{name}"): str(value) for name, value in attributes.items()}
    return OxmlElement(f"w:{tag}", named)


def run_format(*, is_bold: bool = False, is_highlighted: bool = False) -> CT_R:
    """Makes a run for `add_text` to copy."""
    run = Paragraph(cast(CT_P, element("p")), None).add_run(" ")  # type: ignore[arg-type]
    if is_bold:
        run.bold = True
    if is_highlighted:
        run.font.highlight_color = WD_COLOR_INDEX.YELLOW
    return run._r


_PLAIN = run_format()


def add_text(paragraph: Paragraph, text: str, like: CT_R = _PLAIN) -> None:
    if not text:
        return
    run = deepcopy(like)
    text = writable(text)
    if _BREAK_OR_TAB.search(text):
        run.text = text
    else:
        run[-1].text = text
    paragraph._p.append(run)


class WordFile:
    """An A4 document that is written from the top, in time proportional to its length.

    Each sort of paragraph and run is made once and then copied, which is many times faster.
    """

    def __init__(self, title: str = "", author: str = "") -> None:
        self.document = docx.Document()
        section = self.document.sections[0]
        section.page_width, section.page_height = A4
        self._end = self.document.element.body.sectPr
        self._empty_paragraphs: dict[BaseOxmlElement, CT_P] = {}
        self._replace_template_settings()
        properties = self.document.core_properties
        properties.title = writable(title)[:255]
        properties.author = writable(author)[:255]
        properties.comments = ""

    def _replace_template_settings(self) -> None:
        """python-docx's template has no Chinese font, and opens in compatibility mode."""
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
        """Adds a paragraph to the document, or to a cell of a table."""
        if style.element not in self._empty_paragraphs:
            empty = Paragraph(cast(CT_P, element("p")), self.document)
            empty.style = style
            self._empty_paragraphs[style.element] = empty._p
        block = deepcopy(self._empty_paragraphs[style.element])
        if within is None:
            self.append(block)
        else:
            within.append(block)
        paragraph = Paragraph(block, self.document)
        add_text(paragraph, text)
        return paragraph

    def save(self, stream: IO[bytes]) -> None:
        """The same content gives the same bytes."""
        saved = io.BytesIO()
        self.document.save(saved)
        with zipfile.ZipFile(saved) as dated, zipfile.ZipFile(stream, "w") as archive:
            for name in dated.namelist():
                add_member(archive, name, dated.read(name))
