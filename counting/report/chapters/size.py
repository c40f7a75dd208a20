"""The size by type, by module and by kind of change."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from counting.counts import CountType
from counting.exact import exact_sum, figure
from counting.functions import Function, Kind
from counting.report.blocks import (
    Block,
    Chapter,
    Chart,
    Column,
    Heading,
    ReportParagraph,
    ReportRow,
    ReportTable,
    RowRole,
)
from counting.report.content import Report
from counting.report.wording import NOTHING, share
from counting.subtotals import by_main_module, module_name
from counting.vaf import CHARACTERISTICS, LEAST, STEP, Vaf
from extraction.messages import gettext as _

MOST_BARS = 12
SizeByKind = Mapping[Kind, Fraction]


class _Subtotal(NamedTuple):
    name: str
    functions: int
    size: Fraction


class _ModuleSize(NamedTuple):
    name: str
    by_kind: SizeByKind

    @property
    def size(self) -> Fraction:
        return exact_sum(self.by_kind.values())


def chapter(report: Report) -> Chapter:
    blocks: list[Block] = [Heading(_("By type")), _by_type(report), *_by_module(report)]
    if report.count.type is CountType.ENHANCEMENT:
        blocks += [Heading(_("By kind of change")), _by_change(report)]
    if report.count.vaf:
        blocks += _vaf(report.count.vaf, report.count.vaf_before)
    return Chapter("size", _("Size"), blocks)


def _by_type(report: Report) -> ReportTable:
    numbers = Counter(function.kind for function in report.counted)
    subtotals = []
    for kind, size in report.totals.by_kind.items():
        subtotals.append(_Subtotal(f"{kind.label} ({kind})", numbers[kind], size))
    return _subtotals_table(report, "by-type", _("Type"), subtotals)


def _by_change(report: Report) -> ReportTable:
    numbers = Counter(function.change for function in report.counted)
    subtotals = []
    for change, size in report.totals.by_change.items():
        if numbers[change]:
            subtotals.append(_Subtotal(change.label, numbers[change], size))
    return _subtotals_table(report, "by-change", _("Change"), subtotals)


def _subtotals_table(
    report: Report, id: str, title: str, subtotals: Sequence[_Subtotal]
) -> ReportTable:
    total = _Subtotal(_("Total"), len(report.counted), report.totals.unadjusted)

    def cells(part: _Subtotal) -> list[str]:
        return [part.name, f"{part.functions:,}", figure(part.size), share(part.size, total.size)]

    columns = [Column(title, 5)]
    columns += [Column(name, 1.6, is_number=True) for name in (_("How many"), "FP", _("Share"))]
    rows = [ReportRow(cells(subtotal)) for subtotal in subtotals]
    rows.append(ReportRow(cells(total), RowRole.TOTAL))
    return ReportTable(id, columns, rows)


def _by_module(report: Report) -> Iterator[Block]:
    total = _ModuleSize(_("Total"), report.totals.by_kind)
    modules = []
    for path, functions in by_main_module(report.count.functions).items():
        modules.append(_ModuleSize(module_name(path), _size_by_kind(report, functions)))

    def cells(module: _ModuleSize) -> list[str]:
        by_kind = [figure(size) if size else NOTHING for size in module.by_kind.values()]
        return [module.name, *by_kind, figure(module.size), share(module.size, total.size)]

    columns = [Column(_("Module"), 4.2)]
    columns += [Column(kind.value, 0.9, is_number=True) for kind in Kind]
    columns += [Column("FP", 1.1, is_number=True), Column(_("Share"), 1.2, is_number=True)]
    rows = [ReportRow(cells(module)) for module in modules]
    rows.append(ReportRow(cells(total), RowRole.TOTAL))
    yield Heading(_("By module"))
    yield ReportTable("by-module", columns, rows)
    if total.size:
        yield _chart(modules)


def _size_by_kind(report: Report, functions: Sequence[Function]) -> SizeByKind:
    sizes = dict.fromkeys(Kind, Fraction(0))
    for function in functions:
        sizes[function.kind] += report.count.rule_set.points(function)
    return sizes


def _chart(modules: Sequence[_ModuleSize]) -> Chart:
    """Makes a bar for each module, the largest first. Of too many, the smallest share one bar."""
    bars = sorted(modules, key=lambda module: module.size, reverse=True)
    if len(bars) > MOST_BARS:
        largest = bars[: MOST_BARS - 1]
        smallest = bars[MOST_BARS - 1 :]
        bars = [*largest, _merged(_("All other modules"), smallest)]
    series = {}
    for kind in Kind:
        series[kind.value] = [bar.by_kind[kind] for bar in bars]
    return Chart(_("Function points by module and type"), [bar.name for bar in bars], series)


def _merged(name: str, modules: Sequence[_ModuleSize]) -> _ModuleSize:
    sizes = {}
    for kind in Kind:
        sizes[kind] = exact_sum(module.by_kind[kind] for module in modules)
    return _ModuleSize(name, sizes)


def _vaf(vaf: Vaf, before: Vaf | None) -> Iterator[Block]:
    factors = {_("Rating"): vaf} if before is None else {_("After"): vaf, _("Before"): before}
    columns = [Column(_("General system characteristic"), 6)]
    columns += [Column(title, 1.6, is_number=True) for title in factors]
    rows = []
    for index, name in enumerate(CHARACTERISTICS):
        ratings = [str(factor.ratings[index]) for factor in factors.values()]
        rows.append(ReportRow([_(name), *ratings]))
    formula = f"VAF = {figure(LEAST)} + {figure(STEP)} × Σ"
    values = [figure(factor.value) for factor in factors.values()]
    rows.append(ReportRow([formula, *values], RowRole.TOTAL))
    yield Heading(_("Value adjustment factor"))
    yield ReportParagraph(
        _("The adjusted size is the unadjusted size times the VAF. It is not the ISO size.")
    )
    yield ReportTable("vaf", columns, rows)
