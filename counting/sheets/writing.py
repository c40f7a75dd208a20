"""The workbook of a count. Every weight, size and cost in it is a live formula."""

from collections.abc import Mapping
from itertools import pairwise
from string import ascii_uppercase
from typing import IO

from counting.audit import Audit
from counting.cost import own_reuse_factor
from counting.counts import Count, Totals, total
from counting.functions import Change, Function, Reuse
from counting.grids import complexity_of
from counting.sheets.audit import AuditSheet
from counting.sheets.cells import Cell, CellFormat, Formula, Page
from counting.sheets.summary import write_rules, write_summary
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
_SHEETS = (
    SheetTerm("Functions", "规模估算"),
    SheetTerm("Summary", "汇总"),
    SheetTerm("Rules", "基础参数"),
)
_AUDIT_SHEET = SheetTerm("Audit", "审核对照")
_PICK_LISTS = {
    "kind": [*KINDS.values()],
    "change": [*CHANGES.values()],
    "reuse": [*REUSES.values()],
}
_HEADER_ROW = 3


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
        functions, summary, rules = (Page(workbook, name.written(language)) for name in _SHEETS)
        _write_functions(functions, count, totals, language)
        write_summary(summary, count, totals, language, notes or {})
        write_rules(rules, count, language)
        if audit:
            AuditSheet(Page(workbook, _AUDIT_SHEET.written(language)), audit, count.cost).write()


def _write_functions(page: Page, count: Count, totals: Totals, language: str) -> None:
    rows = [_plain_cells(function, language) for function in count.functions]
    for above, row in pairwise(rows):
        for role in MODULES:
            # A blank would read back as "the same as above".
            if above.get(role) not in (None, "", "-") and not row.get(role):
                row[role] = "-"
    roles = _roles(count, rows)
    letters = dict(zip(roles, ascii_uppercase, strict=False))

    page.set_widths([_WIDTHS.get(role, _USUAL_WIDTH) for role in roles])
    page.add([_("Rule set"), count.rules], CellFormat.NOTE)
    page.add()
    numbers = [at for at, role in enumerate(roles) if role in _NUMBERS]
    page.add_header([COLUMNS[role].written(language) for role in roles], numbers)
    for function, cells in zip(count.functions, rows, strict=True):
        addresses = {role: f"${at}{page.rows + 1}" for role, at in letters.items()}
        cells |= _formulas(function, count, addresses, language)
        cells["number"] = Formula(f"ROW()-{_HEADER_ROW}", page.rows + 1 - _HEADER_ROW)
        page.add([cells.get(role) for role in roles])
    last = page.add()  # A row inserted above this empty one falls inside every sum.

    names = {
        "Types": "kind",
        "Changes": "change",
        "Points": "points",
        "PricedSizes": "size" if "size" in letters else "points",
        "Modules": MODULES[main_level([function.modules for function in count.functions])],
    }
    for name, role in names.items():
        page.name(name, f"${letters[role]}${_HEADER_ROW + 1}:${letters[role]}${last}")
    sums: dict[str, Cell] = {
        roles[0]: TOTAL.written(language),
        "points": Formula("SUM(Points)", totals.unadjusted),
        "size": Formula("SUM(PricedSizes)", totals.priced),
    }
    page.add([sums.get(role) for role in roles], CellFormat.TOTAL)

    page.keep_in_view(_HEADER_ROW)
    for column, role in enumerate(roles):
        if terms := _PICK_LISTS.get(role):
            options = {"validate": "list", "source": [term.written(language) for term in terms]}
            page.sheet.data_validation(_HEADER_ROW, column, last - 1, column, options)


def _roles(count: Count, rows: list[dict[str, Cell]]) -> list[str]:
    """Gives the columns: the layout's, less the deeper modules that no function has."""
    filled: set[str] = set()
    for row in rows:
        filled.update(role for role, cell in row.items() if cell not in (None, ""))
    if all(function.reuse is Reuse.LOW for function in count.functions):
        filled.discard("reuse")
    if count.vaf:
        filled.add("size")
    layout = _CHINESE_LAYOUT if count.rule_set.takes_cost else _IFPUG_LAYOUT
    roles = [role for role in layout if role in filled or role not in MODULES[2:]]
    # What the layout has no column for goes to its right, so that nothing is lost.
    return roles + [role for role in COLUMNS if role in filled and role not in roles]


def _plain_cells(function: Function, language: str) -> dict[str, Cell]:
    deepest = len(MODULES) - 1
    modules = (*function.modules[:deepest], " / ".join(function.modules[deepest:]))
    plain = (
        "name",
        "description",
        "dets",
        "refs",
        "dets_before",
        "refs_before",
        "owner",
        "reference",
        "remarks",
    )
    return {
        **dict(zip(MODULES, modules, strict=False)),
        **{role: getattr(function, role) for role in plain},
        "kind": function.kind.value,
        "change": CHANGES[function.change].written(language),
        "reuse": REUSES[function.reuse].written(language),
        "reuse_factor": own_reuse_factor(function),
        "complexity": COMPLEXITIES[function.complexity].written(language)
        if function.complexity
        else None,
    }


def _formulas(
    function: Function, count: Count, at: Mapping[str, str], language: str
) -> dict[str, Cell]:
    rules, kind, change = count.rule_set, at["kind"], at["change"]
    formulas: dict[str, Cell] = {}

    def rule(column: int | str) -> str:
        return f"VLOOKUP({kind},Weights,{column},0)"

    column = "2"
    if rules.uses_complexity:
        dets, refs = at["dets"], at["refs"]
        steps = f"({refs}>={rule(5)})+({refs}>={rule(6)})+({dets}>={rule(7)})+({dets}>={rule(8)})"
        unsized = (
            f'"{COMPLEXITIES[function.complexity].written(language)}"'
            if function.complexity
            else rule(9)
        )
        formulas["complexity"] = Formula(
            f"IF(COUNT({dets},{refs})<2,{unsized},INDEX(Complexities,MEDIAN(1,{steps},3)))",
            COMPLEXITIES[complexity_of(function)].written(language),
        )
        column = f"1+MATCH({at['complexity']},Complexities,0)"
    unchanged = CHANGES[Change.UNCHANGED].written(language)
    formulas["points"] = Formula(
        f'IF({change}="{unchanged}",0,{rule(column)})', rules.points(function)
    )
    if rules.takes_cost:
        reuse = _looked_up(at["reuse"], "ReuseFactors")
        if own := at.get("reuse_factor"):
            reuse = f'IF({own}="",{reuse},{own})'
        size = "*".join((at["points"], reuse, _looked_up(change, "ChangeFactors")))
        formulas["size"] = Formula(size, count.priced_size(function))
    elif count.vaf:
        deleted = CHANGES[Change.DELETED].written(language)
        size = f'{at["points"]}*IF({change}="{deleted}",FactorBefore,FactorAfter)'
        formulas["size"] = Formula(size, count.priced_size(function))
    return formulas


def _looked_up(cell: str, table: str) -> str:
    return f'IF({cell}="",1,VLOOKUP({cell},{table},2,0))'
