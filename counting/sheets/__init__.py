"""Count sheets: the Chinese workbook and the IFPUG-style list."""

from counting.sheets.reading import CountSheet, read_count_sheet
from counting.sheets.writing import write_workbook

__all__ = ["CountSheet", "read_count_sheet", "write_workbook"]
