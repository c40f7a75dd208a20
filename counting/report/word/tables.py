"""Writes a report's tables."""

from copy import copy
from itertools import zip_longest

from docx.oxml.table import CT_Row, CT_Tbl
from docx.shared import Emu, Length
from docx.table import Table, _Cell

from counting.report.blocks import CellLine, Look, ReportRow, ReportTable, RowRole, cell_lines
from counting.report.word.styles import NAVY, TINT, Styles
from extraction.formats.word.output import WordFile, element

LONGEST_ON_ONE_PAGE = 18


class TableWriter:
    def __init__(self, file: WordFile, styles: Styles) -> None:
        self._file = file
        self._styles = styles

    def add(self, table: ReportTable, width: Length) -> Table:
        """Adds a table. Its header repeats on each page, and a short table is kept on one."""
        grid = self._add_empty(table, width)
        if table.has_header:
            self._add_header(grid, table)
        blank_rows = {}
        for row, following in zip_longest(table.rows, table.rows[1:]):
            shape = (row.role, row.span)
            if shape not in blank_rows:
                blank_rows[shape] = _blank_row(grid, table, row)
            word_row = copy(blank_rows[shape])  # lxml copies an element with all its children.
            self._fill(word_row, table, row, _stays_with_next(table, row, following))
            grid._tbl.append(word_row)
        # Word would join the table to one that follows it.
        self._file.paragraph(self._styles.gap)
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


def _stays_with_next(table: ReportTable, row: ReportRow, following: ReportRow | None) -> bool:
    """Says whether a page break is forbidden after the row."""
    if row.role is RowRole.GROUP:
        return True
    if following is None:
        return False
    return len(table.rows) <= LONGEST_ON_ONE_PAGE or following.role is RowRole.TOTAL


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
