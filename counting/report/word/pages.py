"""Lays a report out on pages: the cover, the contents, the chapters, and landscape appendices."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import IO

from docx.enum.section import WD_ORIENT
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.section import Section
from docx.shared import Length, Mm, Pt
from docx.text.paragraph import Paragraph

from counting.report.blocks import (
    Block,
    Chapter,
    Chart,
    Column,
    Heading,
    ReportParagraph,
    ReportRow,
    ReportTable,
    facts_table,
)
from counting.report.content import Report
from counting.report.outline import chapters, cover
from counting.report.word.chart import add_chart
from counting.report.word.styles import Styles
from counting.report.word.tables import TableWriter
from extraction.formats.word.output import A4, WordFile, element, writable
from extraction.messages import gettext as _

MARGIN = Mm(22)
APPENDIX_MARGIN = Mm(16)
COVER_ROW_HEIGHT = Mm(9)
SIGNATURE_HEIGHT = Mm(15)


def write_report(report: Report, stream: IO[bytes], *, language: str = "en") -> None:
    """Writes a report as docx. `language` tells Word how to break its lines."""
    writer = _ReportWriter(report, language)
    outline = chapters(report)
    writer.add_cover()
    writer.start_section(is_landscape=False)
    writer.add_contents(outline)
    in_appendices = False
    for number, chapter in enumerate(outline):
        if in_appendices:
            writer.remove_closing_gap()
        elif chapter.is_appendix:
            writer.start_section(is_landscape=True)
        # The first appendix needs no page break, since its section starts a page.
        writer.add_chapter(number, chapter, starts_page=in_appendices)
        in_appendices = chapter.is_appendix
    writer.hide_closing_gap()
    writer.file.save(stream)


class _ReportWriter:
    def __init__(self, report: Report, language: str) -> None:
        self.report = report
        self.file = WordFile(f"{report.title}: {report.record.project}", report.record.analyst)
        self.styles = Styles(self.file, language)
        self.tables = TableWriter(self.file, self.styles)
        self.width = _set_page(self.file.document.sections[0], is_landscape=False)

    def add_cover(self) -> None:
        self.file.paragraph(self.styles.title, self.report.title)
        self.file.paragraph(self.styles.subtitle, self.report.record.project)
        self._add_roomy(facts_table("cover", cover(self.report)), COVER_ROW_HEIGHT)
        self.file.paragraph(self.styles.gap).paragraph_format.space_after = Pt(60)
        self._add_roomy(_signatures(self.report), SIGNATURE_HEIGHT)

    def _add_roomy(self, table: ReportTable, height: Length) -> None:
        """Adds a table whose rows, but for the header, have this height."""
        rows = list(self.tables.add(table, self.width).rows)
        for row in rows[-len(table.rows) :]:
            row.height = height
            for cell in row.cells:
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER

    def start_section(self, *, is_landscape: bool) -> None:
        section = self.file.document.add_section()
        self._end_section_in_its_last_paragraph()
        self.width = _set_page(section, is_landscape)
        section.footer.is_linked_to_previous = False
        footer = section.footer.paragraphs[0]
        footer.style = self.styles.margin
        footer.paragraph_format.tab_stops.add_tab_stop(self.width, WD_TAB_ALIGNMENT.RIGHT)
        names = (self.report.record.project, self.report.title, self.report.version_name)
        footer.add_run(writable(" · ".join(filter(None, names))) + "\t")
        _add_field(footer, "PAGE")
        footer.add_run(" / ")
        _add_field(footer, "NUMPAGES")

    def _end_section_in_its_last_paragraph(self) -> None:
        """Removes the empty paragraph that holds the break, which could have a page to itself."""
        *_earlier, last, holder = self.file.document.paragraphs
        (section_break,) = holder._p.xpath("w:pPr/w:sectPr")
        last._p.set_sectPr(section_break)
        holder._p.getparent().remove(holder._p)

    def add_contents(self, outline: Sequence[Chapter]) -> None:
        """Adds a table of contents made of links. Word adds the page numbers on Update Field."""
        self.file.paragraph(self.styles.front_heading, _("Contents"))
        entries = [self.file.paragraph(self.styles.contents) for _chapter in outline]
        instruction = element("instrText")
        instruction.text = r'TOC \o "1-1" \h'
        _add_in_run(entries[0], element("fldChar", fldCharType="begin"))
        _add_in_run(entries[0], instruction)
        _add_in_run(entries[0], element("fldChar", fldCharType="separate"))
        for number, (entry, chapter) in enumerate(zip(entries, outline, strict=True)):
            link = element("hyperlink", anchor=_bookmark(number))
            entry._p.append(link)
            link.append(entry.add_run(chapter.title)._r)
        _add_in_run(entries[-1], element("fldChar", fldCharType="end"))

    def add_chapter(self, number: int, chapter: Chapter, *, starts_page: bool) -> None:
        heading = self.file.paragraph(self.styles.chapter)
        if starts_page:
            heading.paragraph_format.page_break_before = True
        heading._p.append(element("bookmarkStart", id=number, name=_bookmark(number)))
        heading.add_run(chapter.title)
        heading._p.append(element("bookmarkEnd", id=number))
        for block, following in zip_longest(chapter.blocks, chapter.blocks[1:]):
            self._add_block(block, following)

    def remove_closing_gap(self) -> None:
        """Removes the gap under a table that ends a page, or it could get a page to itself."""
        last = self.file.document.paragraphs[-1]
        if not last.runs:
            last._p.getparent().remove(last._p)

    def hide_closing_gap(self) -> None:
        """Hides that gap at the file's end, where Word needs a paragraph after a table."""
        last = self.file.document.paragraphs[-1]
        if not last.runs:
            last.style = self.styles.hidden

    def _add_block(self, block: Block, following: Block | None) -> None:
        match block:
            case Heading():
                self.file.paragraph(self.styles.heading, block.text)
            case ReportParagraph():
                for text in filter(str.strip, block.text.splitlines()):
                    paragraph = self.file.paragraph(self.styles.text[block.look], text)
                    if isinstance(following, ReportTable):
                        paragraph.paragraph_format.keep_with_next = True
            case ReportTable():
                # A chart shows the table before it, and says little on a page of its own.
                self.tables.add(block, self.width, keeps_with_next=isinstance(following, Chart))
            case Chart():
                self.file.paragraph(self.styles.caption, block.title)
                add_chart(self.file.paragraph(self.styles.gap), block, self.width)


def _signatures(report: Report) -> ReportTable:
    columns = [
        Column(_("Role"), 2),
        Column(_("Signer"), 3),
        Column(_("Signature or seal"), 3.5),
        Column(_("Date"), 1.5),
    ]
    signers = {
        _("Counted by"): report.record.analyst,
        _("Reviewed by"): report.notes.get("reviewer", ""),
        _("Accepted for the client"): "",
    }
    rows = [ReportRow([role, name, "", ""]) for role, name in signers.items()]
    return ReportTable("signatures", columns, rows)


def _set_page(section: Section, is_landscape: bool) -> Length:
    """Sets a section's paper and margins, and gives the width that is left for text."""
    width, height = reversed(A4) if is_landscape else A4
    margin = APPENDIX_MARGIN if is_landscape else MARGIN
    section.orientation = WD_ORIENT.LANDSCAPE if is_landscape else WD_ORIENT.PORTRAIT
    section.page_width = width
    section.page_height = height
    section.left_margin = section.right_margin = section.top_margin = margin
    section.bottom_margin = MARGIN
    return Length(width - 2 * margin)


def _add_in_run(paragraph: Paragraph, content: BaseOxmlElement) -> None:
    paragraph.add_run()._r.append(content)


def _add_field(paragraph: Paragraph, name: str) -> None:
    field = element("fldSimple", instr=name)
    paragraph._p.append(field)
    field.append(paragraph.add_run("1")._r)


def _bookmark(number: int) -> str:
    return f"_Toc{number + 1:06}"
