"""The one standard that was applied, its weights, and how much of the count is estimated."""

from collections.abc import Iterator

from counting.cost import CHANGE_FACTORS, REUSE_FACTORS
from counting.exact import exact_sum, figure
from counting.functions import Change, Complexity, Kind
from counting.report.blocks import (
    Block,
    Chapter,
    Column,
    Look,
    ReportParagraph,
    ReportRow,
    ReportTable,
)
from counting.report.content import Report
from counting.report.wording import ABBREVIATIONS, listed, share, titled
from counting.rulesets import RuleSet
from extraction.messages import gettext as _


def chapter(report: Report) -> Chapter:
    rules = report.count.rule_set
    names = {"standard": _(rules.standard or rules.name), "id": rules.id}
    blocks: list[Block] = [
        ReportParagraph(_("One standard is applied: %(standard)s (rule set %(id)s).") % names),
        ReportParagraph(_how_detailed(report)),
        _weights_table(rules),
        _abbreviations(),
        *_adjustments(report),
    ]
    return Chapter("method", _("Standard and method"), blocks)


def _how_detailed(report: Report) -> str:
    rules = report.count.rule_set
    if not rules.uses_complexity:
        return _(
            "Every function is estimated: it takes the weight of its type, below."
            " No function is counted in detail from its DETs and its RETs or FTRs."
        )
    if not report.estimated:
        return _("Every function is counted in detail, from its DETs and its RETs or FTRs.")
    size = exact_sum(map(rules.points, report.estimated))
    message = _(
        "%(some)s of %(all)s functions are estimated, not counted in detail: %(size)s FP, or"
        " %(share)s of the size. Their DETs, or their RETs or FTRs, were not counted. Unless the"
        " analyst or the part that is known says otherwise, a data function is then taken as low"
        " and a transaction as average. Appendix A marks each of them."
    )
    return message % {
        "some": len(report.estimated),
        "all": len(report.counted),
        "size": figure(size),
        "share": share(size, report.totals.unadjusted),
    }


def _weights_table(rules: RuleSet) -> ReportTable:
    titles = {Complexity.AVERAGE: _("Weight")}
    if rules.uses_complexity:
        titles = {level: level.label for level in Complexity}
    columns = [Column(_("Type"), 1), Column(_("Meaning"), 5)]
    columns += [Column(title, 1.4, is_number=True) for title in titles.values()]
    rows = []
    for kind in Kind:
        weights = [figure(rules.weights[kind][level]) for level in titles]
        rows.append(ReportRow([kind.value, kind.label, *weights]))
    return ReportTable("weights", columns, rows)


def _abbreviations() -> ReportParagraph:
    lines = [titled(short, _(meaning)) for short, meaning in ABBREVIATIONS.items()]
    return ReportParagraph("\n".join(lines), Look.QUIET)


def _adjustments(report: Report) -> Iterator[Block]:
    if report.count.rule_set.takes_cost:
        reuse = listed(f"{level.label} {factor}" for level, factor in REUSE_FACTORS.items())
        changes = listed(
            f"{change.label} {figure(CHANGE_FACTORS[change])}"
            for change in (Change.ADDED, Change.CHANGED, Change.DELETED)
        )
        message = _(
            "A function's size after reuse and change (US) is its weight, times a factor for reuse"
            " (%(reuse)s), times a factor for the kind of change (%(change)s)."
        )
        yield ReportParagraph(message % {"reuse": reuse, "change": changes})
    unchanged = len(report.count.functions) - len(report.counted)
    if unchanged:
        message = _(
            "Functions that the application already has, and that this project does not change,"
            " are listed at 0. Their number is %(number)s."
        )
        yield ReportParagraph(message % {"number": unchanged})
