"""Count sheets: lists of functions as people keep them, and the workbook that DEX writes."""

from counting.sheets.options import ROLES, SheetOptions
from counting.sheets.reading import CountSheet, preview_count_sheet, read_count_sheet
from counting.sheets.writing import write_workbook

__all__ = [
    "ROLES",
    "CountSheet",
    "SheetOptions",
    "preview_count_sheet",
    "read_count_sheet",
    "write_workbook",
]
