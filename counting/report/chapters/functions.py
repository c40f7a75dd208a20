"""Every function by module, with why it is counted and where the documents ask for it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from counting.cost import own_reuse_factor
from counting.exact import figure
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
from counting.subtotals import grouped, module_path
from extraction.messages import gettext as _

MOST_OTHER_PLACES = 20


def appendix(report: Report) -> Chapter:
    functions = report.count.functions
    sizes = [Column("FP", 0.9, True)]
    if report.is_adjusted:
        sizes.append(Column(_("Adjusted") if report.count.vaf else "US", 1.1, True))
    columns = [
        Column(_("No."), 0.9),
        Column(_("Function"), 3.6),
        Column(_("Type"), 1.7),
        *sizes,
        Column(_("Reason and elements"), 4.6),
        Column(_("Source"), 6.8),
    ]
    reasons = Reasons(report)
    rows = []
    for path, positions in grouped(function.modules for function in functions).items():
        sums = _sizes(report, [functions[at] for at in positions])
        rows.append(ReportRow([module_path(path), *sums, "", ""], RowRole.GROUP, 3))
        rows += [_row(report, at, reasons.of(at)) for at in positions]
    rows.append(ReportRow([_("Total"), *_sizes(report, functions), "", ""], RowRole.TOTAL, 3))
    return Chapter("functions-counted", _("Functions"), [ReportTable("functions", columns, rows)])


def _row(report: Report, position: int, reason: str) -> ReportRow:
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
        list(_sizing(report, function)),
        *_sizes(report, [function]),
        [CellLine(reason), CellLine(grounds.note), *_elements(function, grounds)],
        _source(report, position),
    ]
    return ReportRow(cells)


def _sizes(report: Report, functions: Sequence[Function]) -> list[str]:
    sizes = [sum(map(report.count.rule_set.points, functions), Fraction(0))]
    if report.is_adjusted:
        sizes.append(sum(map(report.count.priced_size, functions), Fraction(0)))
    return [figure(size) for size in sizes]


def _sizing(report: Report, function: Function) -> Iterator[CellLine]:
    """Gives its type, and all else that sets its size."""
    rules = report.count.rule_set
    yield CellLine(function.kind.value, Look.STRONG)
    if rules.uses_complexity:
        yield CellLine(complexity_of(function).label)
    if report.is_estimated(function):
        yield CellLine(_("Estimated"), Look.QUIET)
    if function.change is not Change.ADDED:
        yield CellLine(function.change.label)
    if rules.takes_cost and (factor := own_reuse_factor(function)) is not None:
        yield CellLine(titled(_("Reuse"), figure(factor)))
    elif rules.takes_cost and function.reuse is not Reuse.LOW:
        yield CellLine(titled(_("Reuse"), function.reuse.label))


def _elements(function: Function, grounds: Grounds) -> Iterator[CellLine]:
    yield _element("DET", function.dets, grounds.dets)
    if function.kind.is_data:
        # The file itself is its first RET.
        names = (function.name, *grounds.subgroups) if grounds.subgroups else ()
        yield _element("RET", function.refs, names)
    else:
        yield _element("FTR", function.refs, function.uses)


def _element(label: str, number: int | None, names: Sequence[str]) -> CellLine:
    """The number is the one that was counted, which the names may fall short of."""
    if number is not None:
        label = f"{label} ({number})" if names else titled(label, str(number))
    elif not names:
        return CellLine("")
    return CellLine(titled(label, listed(names)) or label, Look.QUIET)


def _source(report: Report, position: int) -> list[CellLine]:
    citation = report.best_citation(position)
    if citation is None:
        reference = report.count.functions[position].reference
        return [
            CellLine(reference) if reference else CellLine(_("No passage is cited."), Look.QUIET)
        ]
    others = some_of(report.other_places(position), MOST_OTHER_PLACES)
    return [*cited(report, citation), CellLine(titled(_("Also in"), others), Look.QUIET)]
