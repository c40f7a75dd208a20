"""Writes a report's tables."""

from copy import copy
from itertools import zip_longest
from math import ceil
from unicodedata import east_asian_width

from docx.oxml.table import CT_Row, CT_Tbl
from docx.shared import Emu, Length, Pt
from docx.table import Table, _Cell

from counting.report.blocks import (
    CellContent,
    CellLine,
    Look,
    ReportRow,
    ReportTable,
    RowRole,
    cell_lines,
)
from counting.report.word.styles import NAVY, TINT, Styles
from extraction.formats.word.output import WordFile, element

# A table that is kept whole must fit under its heading, even on a landscape page.
MOST_LINES_KEPT_WHOLE = 22
# These are generous, since the reader's font may be wider than ours.
LETTER_WIDTH = Pt(5)
CELL_MARGINS = Pt(9)


class TableWriter:
    def __init__(self, file: WordFile, styles: Styles) -> None:
        self._file = file
        self._styles = styles

    def add(self, table: ReportTable, width: Length, *, keeps_with_next: bool = False) -> Table:
        """Adds a table. Its header repeats on each page, and a short table is kept on one.

        With `keeps_with_next`, its end is on the same page as the block that follows it.
        """
        grid = self._add_empty(table, width)
        is_short = _is_short(table, [column.width for column in grid.columns])
        if table.has_header:
            self._add_header(grid, table)
        blank_rows = {}
        for row, following in zip_longest(table.rows, table.rows[1:]):
            shape = (row.role, row.span)
            if shape not in blank_rows:
                blank_rows[shape] = _blank_row(grid, table, row)
            word_row = copy(blank_rows[shape])  # lxml copies an element with all its children.
            if following is None:
                stays_with_next = keeps_with_next
            else:
                stays_with_next = is_short or _belong_together(row, following)
            self._fill(word_row, table, row, stays_with_next)
            grid._tbl.append(word_row)
        # Word would join the table to one that follows it.
        gap = self._file.paragraph(self._styles.gap)
        if keeps_with_next:
            gap.paragraph_format.keep_with_next = True
        return grid

    def _add_empty(self, table: ReportTable, width: Length) -> Table:
        block = CT_Tbl.new_tbl(0, len(table.columns), width)
        block.tblStyle_val = self._styles.table
        self._file.append(block)
        grid = Table(block, self._file.document)
        grid.autofit = False
        whole = sum(column.width for column in table.columns)
        for word_column, column in zip(grid.columns, table.columns, strict=True):
            word_column.width = Emu(int(width * column.width / whole))
        return grid

    def _add_header(self, grid: Table, table: ReportTable) -> None:
        row = grid.add_row()
        row._tr.insert(0, element("trPr", element("cantSplit"), element("tblHeader")))
        for cell, column in zip(row.cells, table.columns, strict=True):
            cell._tc.clear_content()
            _shade(cell, NAVY)
            style = self._styles.cell(None, column.is_number)
            title = self._file.paragraph(style, column.title, cell._tc)
            title.paragraph_format.keep_with_next = True

    def _fill(
        self, word_row: CT_Row, table: ReportTable, row: ReportRow, stays_with_next: bool
    ) -> None:
        cells = zip(word_row.tc_lst, row.cells, table.columns_of(row), strict=True)
        for position, (cell, content, column) in enumerate(cells):
            is_strong = table.is_strong(row, position)
            for line in cell_lines(content) or [CellLine("")]:  # Word needs one in each cell.
                look = Look.STRONG if is_strong else line.look
                style = self._styles.cell(look, column.is_number)
                paragraph = self._file.paragraph(style, line.text, cell)
                if stays_with_next:
                    paragraph.paragraph_format.keep_with_next = True


def _is_short(table: ReportTable, column_widths: list[int]) -> bool:
    """Says whether a table has few enough lines, once its text wraps, to be kept on one page."""
    lines = 0
    for row in table.rows:
        widths = [sum(column_widths[: row.span]), *column_widths[row.span :]]
        lines += max(map(_lines_in, row.cells, widths))
        if lines > MOST_LINES_KEPT_WHOLE:
            return False
    return True


def _lines_in(cell: CellContent, width: int) -> int:
    """Estimates how many lines a cell takes. A Chinese character is as wide as two letters."""
    letters_per_line = max(1, (width - CELL_MARGINS) // LETTER_WIDTH)
    lines = 0
    for paragraph in cell_lines(cell):
        for text in paragraph.text.splitlines():
            letters = sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
            lines += max(1, ceil(letters / letters_per_line))
    return max(1, lines)


def _belong_together(row: ReportRow, following: ReportRow) -> bool:
    """Says whether a page break is forbidden between two rows, however long their table is."""
    return row.role is RowRole.GROUP or following.role is RowRole.TOTAL


def _blank_row(grid: Table, table: ReportTable, like: ReportRow) -> CT_Row:
    """Makes a row with no paragraphs, for all rows of one sort to copy."""
    word_row = grid.add_row()
    word_row._tr.insert(0, element("trPr", element("cantSplit")))
    cells = word_row.cells
    if like.span > 1:
        cells = (cells[0].merge(cells[like.span - 1]), *cells[like.span :])
    for position, cell in enumerate(cells):
        cell._tc.clear_content()
        if table.is_strong(like, position):
            _shade(cell, TINT)
    grid._tbl.remove(word_row._tr)
    return word_row._tr


def _shade(cell: _Cell, colour: str) -> None:
    cell._tc.get_or_add_tcPr().append(element("shd", val="clear", color="auto", fill=colour))
