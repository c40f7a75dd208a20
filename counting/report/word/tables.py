"""Writes a report's tables."""

from copy import deepcopy
from itertools import zip_longest

from docx.oxml.table import CT_Row, CT_Tbl
from docx.shared import Emu, Length
from docx.table import Table, _Cell

from counting.report.blocks import CellLine, Look, ReportRow, ReportTable, RowRole, cell_lines
from counting.report.word.styles import NAVY, TINT, Styles, holding
from extraction.formats.word.output import WordFile, element

LONGEST_ON_ONE_PAGE = 18


class Tables:
    def __init__(self, file: WordFile, styles: Styles) -> None:
        self._file = file
        self._styles = styles

    def add(self, table: ReportTable, width: Length) -> Table:
        """Its header repeats on each page, and a short table is kept on one."""
        grid = self._empty(table, width)
        if table.has_header:
            self._add_header(grid, table)
        is_short = len(table.rows) <= LONGEST_ON_ONE_PAGE
        blanks = {}
        for row, following in zip_longest(table.rows, table.rows[1:]):
            if (row.role, row.span) not in blanks:
                blanks[row.role, row.span] = _blank_row(grid, table, row)
            made = deepcopy(blanks[row.role, row.span])
            is_tied = following and (is_short or following.role is RowRole.TOTAL)
            self._fill(made, table, row, stays_with_next=bool(is_tied) or row.role is RowRole.GROUP)
            grid._tbl.append(made)
        # Word would join the table to one that follows it.
        self._file.paragraph(self._styles.gap)
        return grid

    def _empty(self, table: ReportTable, width: Length) -> Table:
        block = CT_Tbl.new_tbl(0, len(table.columns), width)
        block.tblStyle_val = self._styles.table
        self._file.append(block)
        grid = Table(block, self._file.document)
        grid.autofit = False
        whole = sum(column.width for column in table.columns)
        for made, column in zip(grid.columns, table.columns, strict=True):
            made.width = Emu(int(width * column.width / whole))
        return grid

    def _add_header(self, grid: Table, table: ReportTable) -> None:
        row = grid.add_row()
        row._tr.insert(0, holding("trPr", element("cantSplit"), element("tblHeader")))
        for cell, column in zip(row.cells, table.columns, strict=True):
            cell._tc.clear_content()
            _shade(cell, NAVY)
            style = self._styles.cell(None, column.is_number)
            title = self._file.paragraph(style, column.title, cell._tc)
            title.paragraph_format.keep_with_next = True

    def _fill(
        self, made: CT_Row, table: ReportTable, row: ReportRow, stays_with_next: bool
    ) -> None:
        cells = zip(made.tc_lst, row.cells, table.columns_of(row), strict=True)
        for at, (cell, content, column) in enumerate(cells):
            is_strong = table.is_strong(row, at)
            for line in cell_lines(content) or [CellLine("")]:
                style = self._styles.cell(Look.STRONG if is_strong else line.look, column.is_number)
                paragraph = self._file.paragraph(style, line.text, cell)
                if stays_with_next:
                    paragraph.paragraph_format.keep_with_next = True


def _blank_row(grid: Table, table: ReportTable, like: ReportRow) -> CT_Row:
    """Makes a row with no paragraphs, for all rows of one sort to copy."""
    made = grid.add_row()
    made._tr.insert(0, holding("trPr", element("cantSplit")))
    cells = made.cells
    if like.span > 1:
        cells = (cells[0].merge(cells[like.span - 1]), *cells[like.span :])
    for at, cell in enumerate(cells):
        cell._tc.clear_content()
        if table.is_strong(like, at):
            _shade(cell, TINT)
    grid._tbl.remove(made._tr)
    return made._tr


def _shade(cell: _Cell, colour: str) -> None:
    cell._tc.get_or_add_tcPr().append(element("shd", val="clear", color="auto", fill=colour))
