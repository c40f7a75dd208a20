"""Every function by module, with why it is counted and where the documents ask for it."""

from collections.abc import Iterator, Sequence

from counting.cost import own_reuse_factor
from counting.exact import exact_sum, figure
from counting.functions import Change, Function, Reuse
from counting.grids import complexity_of
from counting.report.blocks import (
    CellContent,
    CellLine,
    Chapter,
    Column,
    Look,
    ReportRow,
    ReportTable,
    RowRole,
)
from counting.report.content import Report
from counting.report.reasons import Reasons
from counting.report.record import Grounds
from counting.report.wording import cited, listed, some_of, titled
from counting.subtotals import module_path, positions_by_path
from extraction.messages import gettext as _

MOST_OTHER_PLACES = 20


def appendix(report: Report) -> Chapter:
    functions = report.count.functions
    size_columns = [Column("FP", 0.9, is_number=True)]
    if report.is_adjusted:
        title = _("Adjusted") if report.count.vaf else "US"
        size_columns.append(Column(title, 1.1, is_number=True))
    columns = [
        Column(_("No."), 0.9),
        Column(_("Function"), 3.6),
        Column(_("Type"), 1.7),
        *size_columns,
        Column(_("Reason and elements"), 4.6),
        Column(_("Source"), 6.8),
    ]
    reasons = Reasons(report)
    rows = []
    for path, positions in positions_by_path(function.modules for function in functions).items():
        subtotals = _size_cells(report, [functions[position] for position in positions])
        rows.append(ReportRow([module_path(path), *subtotals, "", ""], RowRole.GROUP, span=3))
        for position in positions:
            rows.append(_function_row(report, position, reasons.of(position)))
    totals = _size_cells(report, functions)
    rows.append(ReportRow([_("Total"), *totals, "", ""], RowRole.TOTAL, span=3))
    return Chapter("functions-counted", _("Functions"), [ReportTable("functions", columns, rows)])


def _function_row(report: Report, position: int, reason: str) -> ReportRow:
    function = report.count.functions[position]
    grounds = report.grounds(position)
    name = [
        CellLine(function.name, Look.STRONG),
        CellLine(function.description),
        CellLine(titled(_("Also called"), listed(function.aliases)), Look.QUIET),
        CellLine(titled(_("Remarks"), function.remarks), Look.QUIET),
    ]
    cells: Sequence[CellContent] = [
        str(position + 1),
        name,
        list(_type_lines(report, function)),
        *_size_cells(report, [function]),
        [CellLine(reason), CellLine(grounds.note), *_element_lines(function, grounds)],
        _source_lines(report, position),
    ]
    return ReportRow(cells)


def _size_cells(report: Report, functions: Sequence[Function]) -> list[str]:
    sizes = [exact_sum(map(report.count.rule_set.points, functions))]
    if report.is_adjusted:
        sizes.append(exact_sum(map(report.count.priced_size, functions)))
    return [figure(size) for size in sizes]


def _type_lines(report: Report, function: Function) -> Iterator[CellLine]:
    """Gives a function's type, and whatever else sets its size."""
    rules = report.count.rule_set
    yield CellLine(function.kind.value, Look.STRONG)
    if rules.uses_complexity:
        yield CellLine(complexity_of(function).label)
    if report.is_estimated(function):
        yield CellLine(_("Estimated"), Look.QUIET)
    if function.change is not Change.ADDED:
        yield CellLine(function.change.label)
    if not rules.takes_cost:
        return
    factor = own_reuse_factor(function)
    if factor is not None:
        yield CellLine(titled(_("Reuse"), figure(factor)))
    elif function.reuse is not Reuse.LOW:
        yield CellLine(titled(_("Reuse"), function.reuse.label))


def _element_lines(function: Function, grounds: Grounds) -> Iterator[CellLine]:
    yield _element_line("DET", function.dets, grounds.dets)
    if function.kind.is_data:
        # The file itself is its first RET.
        names = (function.name, *grounds.subgroups) if grounds.subgroups else ()
        yield _element_line("RET", function.refs, names)
    else:
        yield _element_line("FTR", function.refs, function.uses)


def _element_line(label: str, number: int | None, names: Sequence[str]) -> CellLine:
    """Writes "DET (3): a, b", "DET: 3" or "DET: a, b". Fewer may be named than were counted."""
    if number is None and not names:
        return CellLine("")
    if not names:
        text = titled(label, str(number))
    elif number is None:
        text = titled(label, listed(names))
    else:
        text = titled(f"{label} ({number})", listed(names))
    return CellLine(text, Look.QUIET)


def _source_lines(report: Report, position: int) -> list[CellLine]:
    citation = report.best_citation(position)
    if citation is None:
        if reference := report.count.functions[position].reference:
            return [CellLine(reference)]
        return [CellLine(_("No passage is cited."), Look.QUIET)]
    others = some_of(report.other_places(position), MOST_OTHER_PLACES)
    return [*cited(report, citation), CellLine(titled(_("Also in"), others), Look.QUIET)]
