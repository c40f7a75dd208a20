"""The audit of a claim: its balance, its cuts by reason and by module, and every line."""

from collections.abc import Sequence

from counting.audit import Audit, AuditLine, Balance
from counting.exact import figure
from counting.prices import amount, with_currency
from counting.report.blocks import (
    Block,
    CellContent,
    CellLine,
    Chapter,
    Column,
    Heading,
    Look,
    ReportParagraph,
    ReportRow,
    ReportTable,
    RowRole,
)
from counting.report.content import Report
from counting.report.wording import NOTHING, share, titled
from counting.subtotals import module_name
from extraction.messages import gettext as _


def chapter(report: Report) -> Chapter | None:
    audit = report.audit
    if audit is None:
        return None
    introduction = _(
        "Each line of the claim is set against the count. A negative cut is an addition."
        " The cuts add up to the difference between the claim and the count."
    )
    blocks: list[Block] = [ReportParagraph(introduction)]
    if report.count.cost:
        note = _("Money is without direct non-labour cost. Each amount is rounded by itself.")
        blocks.append(ReportParagraph(note, Look.QUIET))
    blocks.append(_balance_table(report, audit.total))
    if audit.by_cause():
        blocks += [Heading(_("Cuts by reason")), _by_cause(report, audit)]
    blocks += [Heading(_("Cuts by module")), _by_module(report, audit)]
    return Chapter("audit", _("Audit of the claim"), blocks)


def appendix(report: Report) -> Chapter | None:
    audit = report.audit
    if audit is None:
        return None
    columns = [
        Column(_("No."), 0.9),
        Column(_("Claimed item"), 4),
        Column(_("Claimed as"), 1.5),
        Column(_("Approved as"), 1.5),
        *_balance_columns(report),
        Column(_("Reason"), 4.6),
    ]
    rows = []
    for path, lines in audit.by_module().items():
        subtotals = _balance_cells(report, Balance.of(lines))
        rows.append(ReportRow([module_name(path), *subtotals, ""], RowRole.GROUP, span=4))
        rows += [_line_row(report, line) for line in lines]
    totals = _balance_cells(report, audit.total)
    rows.append(ReportRow([_("Total"), *totals, ""], RowRole.TOTAL, span=4))
    note = _("Each number is that of the function in the count.")
    blocks: list[Block] = [
        ReportParagraph(note, Look.QUIET),
        ReportTable("audit-lines", columns, rows),
    ]
    return Chapter("claim", _("The claim, line by line"), blocks)


def _balance_table(report: Report, balance: Balance) -> ReportTable:
    worths = (balance.claimed, balance.approved, balance.cut)
    sizes = [figure(worth.points) for worth in worths]
    share_cut = share(balance.cut.points, balance.claimed.points)
    rows = [ReportRow([_("Unadjusted size"), *sizes, share_cut])]
    priced_share_cut = share(balance.cut.priced, balance.claimed.priced)
    if _is_adjusted(report):
        priced_sizes = [figure(worth.priced) for worth in worths]
        rows.append(ReportRow([report.priced_size_name, *priced_sizes, priced_share_cut]))
    if prices := report.count.cost:
        amounts = [amount(worth.priced * prices.per_point) for worth in worths]
        rows.append(ReportRow([with_currency(_("Cost"), prices), *amounts, priced_share_cut]))
    titles = (_("As claimed"), _("As approved"), _("Net cut"), _("Share cut"))
    columns = [Column(_("Measure"), 4.6), *(Column(title, 1.9, is_number=True) for title in titles)]
    return ReportTable("balance", columns, rows)


def _by_cause(report: Report, audit: Audit) -> ReportTable:
    groups = audit.by_cause()
    rows = []
    for cause, lines in groups.items():
        cuts = _cut_cells(report, Balance.of(lines))
        rows.append(ReportRow([cause.label, str(len(lines)), *cuts]))
    line_count = sum(map(len, groups.values()))
    cuts = _cut_cells(report, audit.total)
    rows.append(ReportRow([_("Total"), str(line_count), *cuts], RowRole.TOTAL))
    columns = [
        Column(_("Reason"), 4.5),
        Column(_("Lines"), 1.2, is_number=True),
        *_cut_columns(report),
    ]
    return ReportTable("cuts-by-reason", columns, rows)


def _by_module(report: Report, audit: Audit) -> ReportTable:
    rows = []
    for path, lines in audit.by_module().items():
        rows.append(ReportRow([module_name(path), *_balance_cells(report, Balance.of(lines))]))
    rows.append(ReportRow([_("Total"), *_balance_cells(report, audit.total)], RowRole.TOTAL))
    columns = [Column(_("Module"), 3.6), *_balance_columns(report)]
    return ReportTable("cuts-by-module", columns, rows)


def _line_row(report: Report, line: AuditLine) -> ReportRow:
    name = [CellLine(line.name)]
    if line.function and line.function.name != line.name:
        name.append(CellLine(titled(_("Counted as"), line.function.name), Look.QUIET))
    reason = []
    if line.cause:
        reason = [CellLine(line.cause.label), CellLine(line.explanation, Look.QUIET)]
    cells: Sequence[CellContent] = [
        NOTHING if line.position is None else str(line.position + 1),
        name,
        line.claim.kind.value if line.claim else NOTHING,
        line.function.kind.value if line.function else NOTHING,
        *_balance_cells(report, line),
        reason,
    ]
    return ReportRow(cells)


def _is_adjusted(report: Report) -> bool:
    """Says whether the priced size differs from the unadjusted one, on either side."""
    return bool(report.audit and report.audit.is_adjusted)


def _balance_columns(report: Report) -> list[Column]:
    sides = [
        Column(_("Claimed FP"), 1.5, is_number=True),
        Column(_("Approved FP"), 1.7, is_number=True),
    ]
    return [*sides, *_cut_columns(report)]


def _balance_cells(report: Report, balance: Balance) -> list[str]:
    sides = [figure(balance.claimed.points), figure(balance.approved.points)]
    return [*sides, *_cut_cells(report, balance)]


def _cut_columns(report: Report) -> list[Column]:
    columns = [Column(_("Cut FP"), 1.2, is_number=True)]
    if _is_adjusted(report):
        columns.append(Column(_("Cut, adjusted"), 1.7, is_number=True))
    if prices := report.count.cost:
        columns.append(Column(with_currency(_("Worth"), prices), 2.1, is_number=True))
    return columns


def _cut_cells(report: Report, balance: Balance) -> list[str]:
    cut = balance.cut
    cells = [figure(cut.points) if cut.points else NOTHING]
    if _is_adjusted(report):
        cells.append(figure(cut.priced) if cut.priced else NOTHING)
    if prices := report.count.cost:
        cells.append(amount(cut.priced * prices.per_point) if cut.priced else NOTHING)
    return cells
