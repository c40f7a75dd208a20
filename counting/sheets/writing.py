"""The workbook of a count. Every weight, size and cost in it is a live formula."""

from collections.abc import Mapping
from itertools import pairwise
from string import ascii_uppercase
from typing import IO

from counting.audit import Audit
from counting.cost import own_reuse_factor
from counting.counts import Count, Totals, total
from counting.functions import Function, Reuse
from counting.sheets.audit import AuditSheet
from counting.sheets.cells import CellFormat, CellValue, Formula, SheetWriter
from counting.sheets.rules import size_formulas, write_rules
from counting.sheets.summary import write_summary
from counting.sheets.vocabulary import (
    CHANGES,
    COLUMNS,
    COMPLEXITIES,
    KINDS,
    MODULES,
    REUSES,
    TOTAL,
    SheetTerm,
)
from counting.subtotals import main_level
from extraction.messages import gettext as _

_NAMING = ("number", *MODULES, "description", "name", "kind")
_CHINESE_LAYOUT = (*_NAMING, "points", "reuse", "change", "size", "remarks")
_IFPUG_LAYOUT = (*_NAMING, "change", "dets", "refs", "complexity", "points", "reference", "remarks")
_NUMBERS = ("number", "dets", "refs", "dets_before", "refs_before", "points", "size")
_WIDTHS = {
    **dict.fromkeys(MODULES, 20),
    "number": 10,
    "description": 46,
    "name": 30,
    "kind": 8,
    "points": 8,
    "reference": 38,
    "reuse": 11,
    "change": 12,
    "size": 10,
    "remarks": 18,
}
_USUAL_WIDTH = 13
_FUNCTIONS_SHEET = SheetTerm("Functions", "规模估算")
_SUMMARY_SHEET = SheetTerm("Summary", "汇总")
_RULES_SHEET = SheetTerm("Rules", "基础参数")
_AUDIT_SHEET = SheetTerm("Audit", "审核对照")
_PICK_LISTS = {
    "kind": [*KINDS.values()],
    "change": [*CHANGES.values()],
    "reuse": [*REUSES.values()],
}
_HEADER_ROW = 3
_DEEPER_MODULES = MODULES[2:]
_NO_MODULE = "-"


def write_workbook(
    count: Count,
    stream: IO[bytes],
    *,
    language: str = "en",
    notes: Mapping[str, str] | None = None,
    audit: Audit | None = None,
) -> None:
    """Writes a count as xlsx. `notes`, such as its purpose and signer, head the summary."""
    import xlsxwriter

    totals = total(count)
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:

        def new_sheet(name: SheetTerm) -> SheetWriter:
            return SheetWriter(workbook, name.written(language))

        _write_functions(new_sheet(_FUNCTIONS_SHEET), count, totals, language)
        write_summary(new_sheet(_SUMMARY_SHEET), count, totals, language, notes or {})
        write_rules(new_sheet(_RULES_SHEET), count.rule_set, language)
        if audit:
            AuditSheet(new_sheet(_AUDIT_SHEET), audit, count.cost).write()


def _write_functions(writer: SheetWriter, count: Count, totals: Totals, language: str) -> None:
    rows = [_plain_cells(function, language) for function in count.functions]
    _mark_missing_modules(rows)
    roles = _column_roles(count, rows)
    letters = dict(zip(roles, ascii_uppercase, strict=False))

    _write_header(writer, count, roles, language)
    for function, cells in zip(count.functions, rows, strict=True):
        row = writer.next_row
        addresses = {role: f"${letter}{row}" for role, letter in letters.items()}
        cells.update(size_formulas(function, count, addresses, language))
        cells["number"] = Formula(f"ROW()-{_HEADER_ROW}", row - _HEADER_ROW)
        writer.add([cells.get(role) for role in roles])
    last_row = writer.add()  # A row inserted above this empty one falls inside every sum.

    sums: dict[str, CellValue] = {
        "number": TOTAL.written(language),
        "points": Formula("SUM(Points)", totals.unadjusted),
        "size": Formula("SUM(PricedSizes)", totals.priced),
    }
    writer.add([sums.get(role) for role in roles], CellFormat.TOTAL)
    _name_columns(writer, count, letters, last_row)
    _add_pick_lists(writer, roles, last_row, language)


def _write_header(writer: SheetWriter, count: Count, roles: list[str], language: str) -> None:
    writer.set_widths([_WIDTHS.get(role, _USUAL_WIDTH) for role in roles])
    writer.add([_("Rule set"), count.rules], CellFormat.NOTE)
    writer.add()
    titles = [COLUMNS[role].written(language) for role in roles]
    numbers = [column for column, role in enumerate(roles) if role in _NUMBERS]
    writer.add_header(titles, number_columns=numbers)
    writer.keep_in_view(_HEADER_ROW)


def _name_columns(
    writer: SheetWriter, count: Count, letters: Mapping[str, str], last_row: int
) -> None:
    """Defines the names by which the formulas of the other sheets refer to this one's columns."""
    roles_by_name = {
        "Types": "kind",
        "Changes": "change",
        "Points": "points",
        "PricedSizes": "size" if "size" in letters else "points",
        "Modules": MODULES[main_level([function.modules for function in count.functions])],
    }
    for name, role in roles_by_name.items():
        letter = letters[role]
        writer.define_name(name, f"${letter}${_HEADER_ROW + 1}:${letter}${last_row}")


def _add_pick_lists(writer: SheetWriter, roles: list[str], last_row: int, language: str) -> None:
    for column, role in enumerate(roles):
        if terms := _PICK_LISTS.get(role):
            options = {"validate": "list", "source": [term.written(language) for term in terms]}
            # XlsxWriter counts rows from 0, so these run from just below the header.
            writer.sheet.data_validation(_HEADER_ROW, column, last_row - 1, column, options)


def _mark_missing_modules(rows: list[dict[str, CellValue]]) -> None:
    """Puts a dash in a blank below a module, which would read back as "the same as above"."""
    for above, row in pairwise(rows):
        for role in MODULES:
            if above.get(role) not in (None, "", _NO_MODULE) and not row.get(role):
                row[role] = _NO_MODULE


def _column_roles(count: Count, rows: list[dict[str, CellValue]]) -> list[str]:
    """Gives the columns: the layout's, less the deeper modules that no function has."""
    filled: set[str] = set()
    for row in rows:
        filled.update(role for role, cell in row.items() if cell not in (None, ""))
    if all(function.reuse is Reuse.LOW for function in count.functions):
        filled.discard("reuse")
    if count.vaf:
        filled.add("size")
    layout = _CHINESE_LAYOUT if count.rule_set.takes_cost else _IFPUG_LAYOUT
    roles = [role for role in layout if role in filled or role not in _DEEPER_MODULES]
    # What the layout has no column for goes to its right, so that nothing is lost.
    return roles + [role for role in COLUMNS if role in filled and role not in roles]


def _plain_cells(function: Function, language: str) -> dict[str, CellValue]:
    """Gives, by role, the cells of a function that are not formulas."""
    cells: dict[str, CellValue] = {
        "name": function.name,
        "description": function.description,
        "kind": function.kind.value,
        "change": CHANGES[function.change].written(language),
        "reuse": REUSES[function.reuse].written(language),
        "reuse_factor": own_reuse_factor(function),
        "dets": function.dets,
        "refs": function.refs,
        "dets_before": function.dets_before,
        "refs_before": function.refs_before,
        "owner": function.owner,
        "reference": function.reference,
        "remarks": function.remarks,
    }
    if function.complexity:
        cells["complexity"] = COMPLEXITIES[function.complexity].written(language)
    # The last column of modules takes all the levels that are left.
    deepest = len(MODULES) - 1
    modules = (*function.modules[:deepest], " / ".join(function.modules[deepest:]))
    cells.update(zip(MODULES, modules, strict=False))
    return cells
