"""The report's looks. They are Word styles, so that one change in Word restyles the whole file."""

from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.styles.style import ParagraphStyle

from counting.report.blocks import Look
from extraction.formats.word.output import WordFile, element

NAVY = "1F3864"
GREY = "595959"
RULE = "BFC7D5"
TINT = "EAEEF5"
WHITE = "FFFFFF"
BLACK = "000000"
RUST = "9C2A00"
CHINESE_HEADINGS = "Microsoft YaHei"
_CELL_COLOURS = {None: WHITE, Look.QUIET: GREY}


class Styles:
    """Defines the report's styles in a file, and holds them."""

    def __init__(self, file: WordFile, language: str) -> None:
        self._file = file
        _set_language(file, language)
        normal = file.style("Normal", 10.5)
        normal.paragraph_format.line_spacing = 1
        self.text = {
            Look.PLAIN: file.style("Body Text", 10.5, before=3, after=6),
            Look.STRONG: file.style("Report Warning", 10.5, colour=RUST, is_bold=True, after=6),
            Look.QUIET: file.style("Report Note", 9, colour=GREY, before=3, after=6),
        }
        self.text[Look.PLAIN].paragraph_format.line_spacing = 1.15
        self.gap = file.style("Report Gap", 4)
        self.hidden = file.style("Report End", 1)
        self.hidden.font.hidden = True
        self.title = self._heading("Title", 26, before=120, after=14)
        self.subtitle = file.style("Subtitle", 18, colour=GREY, after=60)
        self.chapter = self._heading("Heading 1", 15, before=20, after=6)
        self.heading = self._heading("Heading 2", 11.5, before=12, after=4)
        self.front_heading = self._heading("Report Front Heading", 15, after=6)
        self.contents = file.style("toc 1", 10.5, after=2)
        self.caption = file.style("Caption", 9, colour=GREY, is_bold=True, before=8)
        self.caption.paragraph_format.keep_with_next = True
        self.margin = file.style("Footer", 8.5, colour=GREY)
        self.margin.paragraph_format.tab_stops.clear_all()
        self.table = _table_style(file)
        self._cells: dict[tuple[Look | None, bool], ParagraphStyle] = {}

    def cell(self, look: Look | None, is_number: bool) -> ParagraphStyle:
        """Gives the style of a paragraph in a table. With no `look`, it is in the header."""
        if (look, is_number) not in self._cells:
            self._cells[look, is_number] = self._new_cell_style(look, is_number)
        return self._cells[look, is_number]

    def _new_cell_style(self, look: Look | None, is_number: bool) -> ParagraphStyle:
        name = "Header" if look is None else look.title()
        content = "Number" if is_number else "Text"
        style = self._file.style(
            f"Table {name} {content}",
            8.5 if look is Look.QUIET else 9,
            colour=_CELL_COLOURS.get(look, BLACK),
            is_bold=look in (None, Look.STRONG),
            after=1,
        )
        if is_number:
            style.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            style.paragraph_format.right_indent = Pt(3)
        return style

    def _heading(
        self, name: str, size: float, before: float = 0, after: float = 0
    ) -> ParagraphStyle:
        style = self._file.style(name, size, colour=NAVY, is_bold=True, before=before, after=after)
        style.paragraph_format.keep_with_next = True
        style.element.rPr.get_or_add_rFonts().set(qn("w:eastAsia"), CHINESE_HEADINGS)
        return style


def _set_language(file: WordFile, language: str) -> None:
    """Sets the language, by which Word breaks lines and picks the font of quotation marks."""
    for setting in file.document.styles.element.xpath("w:docDefaults//w:lang"):
        setting.set(qn("w:val"), "en-GB")
        setting.set(qn("w:eastAsia"), "zh-CN" if language.startswith("zh") else "en-GB")


def _table_style(file: WordFile) -> str:
    """Defines the rules and margins of every table, and gives the style's id."""
    style = file.document.styles.add_style("Report Table", WD_STYLE_TYPE.TABLE)
    sides = ("top", "bottom", "insideH")
    borders = [element(side, val="single", sz=4, color=RULE) for side in sides]
    twips = {"top": 45, "left": 85, "bottom": 30, "right": 85}
    margins = [element(side, w=width, type="dxa") for side, width in twips.items()]
    settings = [element("tblBorders", *borders), element("tblCellMar", *margins)]
    style.element.append(element("tblPr", *settings))
    return style.style_id
