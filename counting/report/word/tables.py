"""Writes a report's tables."""

from docx.oxml.table import CT_Tbl
from docx.shared import Emu, Length
from docx.table import Table as WordTable
from docx.table import _Cell

from counting.report.blocks import Cell, Column, Line, Look, Role, Row, Table, lines_of
from counting.report.word.styles import NAVY, TINT, Styles, holding
from extraction.formats.word.output import WordFile, element

LONGEST_ON_ONE_PAGE = 18


class Tables:
    def __init__(self, file: WordFile, styles: Styles) -> None:
        self._file = file
        self._styles = styles

    def add(self, table: Table, width: Length) -> WordTable:
        """Its header repeats on each page, and a short table is kept on one."""
        grid = self._empty(table, width)
        if table.has_header:
            self._add_header(grid, table)
        is_short = len(table.rows) <= LONGEST_ON_ONE_PAGE
        for number, row in enumerate(table.rows, 1):
            is_last = number == len(table.rows)
            stays_with_next = row.role is Role.GROUP or (is_short and not is_last)
            self._add_row(grid, table, row, stays_with_next)
        # Word would join the table to one that follows it.
        self._file.paragraph(self._styles.gap)
        return grid

    def _empty(self, table: Table, width: Length) -> WordTable:
        block = CT_Tbl.new_tbl(0, len(table.columns), width)
        block.tblStyle_val = self._styles.table
        self._file.append(block)
        grid = WordTable(block, self._file.document)
        grid.autofit = False
        whole = sum(column.width for column in table.columns)
        for made, column in zip(grid.columns, table.columns, strict=True):
            made.width = Emu(int(width * column.width / whole))
        return grid

    def _add_header(self, grid: WordTable, table: Table) -> None:
        row = grid.add_row()
        row._tr.insert(0, holding("trPr", element("cantSplit"), element("tblHeader")))
        for cell, column in zip(row.cells, table.columns, strict=True):
            cell._tc.clear_content()
            _shade(cell, NAVY)
            style = self._styles.cell(None, column.is_number)
            title = self._file.paragraph(style, column.title, cell._tc)
            title.paragraph_format.keep_with_next = True

    def _add_row(self, grid: WordTable, table: Table, row: Row, stays_with_next: bool) -> None:
        made = grid.add_row()
        made._tr.insert(0, holding("trPr", element("cantSplit")))
        cells = made.cells
        if row.span > 1:
            cells = (cells[0].merge(cells[row.span - 1]), *cells[row.span :])
        for cell, content, column in zip(cells, row.cells, table.columns_of(row), strict=True):
            is_label = not table.has_header and cell is cells[0]
            is_strong = is_label or row.role is not Role.BODY
            if is_strong:
                _shade(cell, TINT)
            self._fill(cell, content, column, is_strong, stays_with_next)

    def _fill(
        self, cell: _Cell, content: Cell, column: Column, is_strong: bool, stays_with_next: bool
    ) -> None:
        cell._tc.clear_content()
        for line in lines_of(content) or [Line("")]:
            style = self._styles.cell(Look.STRONG if is_strong else line.look, column.is_number)
            paragraph = self._file.paragraph(style, line.text, cell._tc)
            if stays_with_next:
                paragraph.paragraph_format.keep_with_next = True


def _shade(cell: _Cell, colour: str) -> None:
    cell._tc.get_or_add_tcPr().append(element("shd", val="clear", color="auto", fill=colour))
