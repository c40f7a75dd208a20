"""The size by type, by module and by kind of change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from counting.counts import CountType
from counting.exact import figure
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
Sizes = dict[Kind, Fraction]


def chapter(report: Report) -> Chapter:
    blocks: list[Block] = [Heading(_("By type")), _by_type(report), *_by_module(report)]
    if report.count.type is CountType.ENHANCEMENT:
        blocks += [Heading(_("By kind of change")), _by_change(report)]
    if report.count.vaf:
        blocks += _vaf(report.count.vaf, report.count.vaf_before)
    return Chapter("size", _("Size"), blocks)


def _by_type(report: Report) -> ReportTable:
    numbers = Counter(function.kind for function in report.counted)
    parts = []
    for kind, size in report.totals.by_kind.items():
        parts.append((f"{kind.label} ({kind})", numbers[kind], size))
    return _shares(report, "by-type", _("Type"), parts)


def _by_change(report: Report) -> ReportTable:
    numbers = Counter(function.change for function in report.counted)
    parts = []
    for change, size in report.totals.by_change.items():
        if numbers[change]:
            parts.append((change.label, numbers[change], size))
    return _shares(report, "by-change", _("Change"), parts)


def _shares(
    report: Report, id: str, title: str, parts: list[tuple[str, int, Fraction]]
) -> ReportTable:
    whole = report.totals.unadjusted

    def cells(name: str, number: int, size: Fraction) -> list[str]:
        return [name, f"{number:,}", figure(size), share(size, whole)]

    columns = [Column(title, 5)]
    columns += [Column(name, 1.6, is_number=True) for name in (_("How many"), "FP", _("Share"))]
    rows = [ReportRow(cells(*part)) for part in parts]
    rows.append(ReportRow(cells(_("Total"), len(report.counted), whole), RowRole.TOTAL))
    return ReportTable(id, columns, rows)


def _by_module(report: Report) -> Iterator[Block]:
    modules = []
    for path, functions in by_main_module(report.count.functions).items():
        modules.append((module_name(path), _sizes(report, functions)))

    def cells(name: str, sizes: Sizes) -> list[str]:
        size = sum(sizes.values(), Fraction(0))
        by_kind = [figure(part) if part else NOTHING for part in sizes.values()]
        return [name, *by_kind, figure(size), share(size, report.totals.unadjusted)]

    columns = [Column(_("Module"), 4.2)]
    columns += [Column(kind.value, 0.9, is_number=True) for kind in Kind]
    columns += [Column("FP", 1.1, is_number=True), Column(_("Share"), 1.2, is_number=True)]
    rows = [ReportRow(cells(name, sizes)) for name, sizes in modules]
    rows.append(ReportRow(cells(_("Total"), dict(report.totals.by_kind)), RowRole.TOTAL))
    yield Heading(_("By module"))
    yield ReportTable("by-module", columns, rows)
    if report.totals.unadjusted:
        yield _chart(modules)


def _sizes(report: Report, functions: Sequence[Function]) -> Sizes:
    sizes = dict.fromkeys(Kind, Fraction(0))
    for function in functions:
        sizes[function.kind] += report.count.rule_set.points(function)
    return sizes


def _chart(modules: list[tuple[str, Sizes]]) -> Chart:
    """The largest module is first, and the smallest share one bar."""
    bars = sorted(modules, key=lambda bar: -sum(bar[1].values()))
    if len(bars) > MOST_BARS:
        rest = dict.fromkeys(Kind, Fraction(0))
        for _name, sizes in bars[MOST_BARS - 1 :]:
            rest = {kind: size + sizes[kind] for kind, size in rest.items()}
        bars = [*bars[: MOST_BARS - 1], (_("All other modules"), rest)]
    series = {}
    for kind in Kind:
        series[kind.value] = [sizes[kind] for _name, sizes in bars]
    return Chart(_("Function points by module and type"), [name for name, _sizes in bars], series)


def _vaf(vaf: Vaf, before: Vaf | None) -> Iterator[Block]:
    factors = {_("Rating"): vaf} if before is None else {_("After"): vaf, _("Before"): before}
    columns = [Column(_("General system characteristic"), 6)]
    columns += [Column(title, 1.6, is_number=True) for title in factors]
    rows = []
    for at, name in enumerate(CHARACTERISTICS):
        rows.append(ReportRow([_(name), *(str(each.ratings[at]) for each in factors.values())]))
    formula = f"VAF = {figure(LEAST)} + {figure(STEP)} × Σ"
    rows.append(
        ReportRow([formula, *(figure(each.value) for each in factors.values())], RowRole.TOTAL)
    )
    yield Heading(_("Value adjustment factor"))
    yield ReportParagraph(
        _("The adjusted size is the unadjusted size times the VAF. It is not the ISO size.")
    )
    yield ReportTable("vaf", columns, rows)
