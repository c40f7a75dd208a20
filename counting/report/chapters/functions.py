"""Every function by module, with why it is counted and where the documents ask for it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from counting.cost import own_reuse_factor
from counting.exact import figure
from counting.functions import Change, Function, Reuse
from counting.grids import complexity_of
from counting.report.blocks import Cell, Chapter, Column, Line, Look, Role, Row, Table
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
        rows.append(Row([module_path(path), *sums, "", ""], Role.GROUP, 3))
        rows += [_row(report, at, reasons.of(at)) for at in positions]
    rows.append(Row([_("Total"), *_sizes(report, functions), "", ""], Role.TOTAL, 3))
    return Chapter("functions-counted", _("Functions"), [Table("functions", columns, rows)])


def _row(report: Report, position: int, reason: str) -> Row:
    function = report.count.functions[position]
    grounds = report.grounds(position)
    name = [
        Line(function.name, Look.STRONG),
        Line(function.description),
        Line(titled(_("Also called"), listed(function.aliases)), Look.QUIET),
        Line(titled(_("Remarks"), function.remarks), Look.QUIET),
    ]
    cells: Sequence[Cell] = [
        str(position + 1),
        name,
        list(_sizing(report, function)),
        *_sizes(report, [function]),
        [Line(reason), Line(grounds.note), *_elements(function, grounds)],
        _source(report, position),
    ]
    return Row(cells)


def _sizes(report: Report, functions: Sequence[Function]) -> list[str]:
    sizes = [sum(map(report.count.rule_set.points, functions), Fraction(0))]
    if report.is_adjusted:
        sizes.append(sum(map(report.count.priced_size, functions), Fraction(0)))
    return [figure(size) for size in sizes]


def _sizing(report: Report, function: Function) -> Iterator[Line]:
    """Gives its type, and all else that sets its size."""
    rules = report.count.rule_set
    yield Line(function.kind.value, Look.STRONG)
    if rules.uses_complexity:
        yield Line(complexity_of(function).label)
    if report.is_estimated(function):
        yield Line(_("Estimated"), Look.QUIET)
    if function.change is not Change.ADDED:
        yield Line(function.change.label)
    if rules.takes_cost and (factor := own_reuse_factor(function)) is not None:
        yield Line(titled(_("Reuse"), figure(factor)))
    elif rules.takes_cost and function.reuse is not Reuse.LOW:
        yield Line(titled(_("Reuse"), function.reuse.label))


def _elements(function: Function, grounds: Grounds) -> Iterator[Line]:
    yield _element("DET", function.dets, grounds.dets)
    if function.kind.is_data:
        # The file itself is its first RET.
        names = (function.name, *grounds.subgroups) if grounds.subgroups else ()
        yield _element("RET", function.refs, names)
    else:
        yield _element("FTR", function.refs, function.uses)


def _element(label: str, number: int | None, names: Sequence[str]) -> Line:
    """The number is the one that was counted, which the names may fall short of."""
    if number is not None:
        label = f"{label} ({number})" if names else titled(label, str(number))
    elif not names:
        return Line("")
    return Line(titled(label, listed(names)) or label, Look.QUIET)


def _source(report: Report, position: int) -> list[Line]:
    citation = report.best_citation(position)
    if citation is None:
        reference = report.count.functions[position].reference
        return [Line(reference) if reference else Line(_("No passage is cited."), Look.QUIET)]
    others = some_of(report.other_places(position), MOST_OTHER_PLACES)
    return [*cited(report, citation), Line(titled(_("Also in"), others), Look.QUIET)]
