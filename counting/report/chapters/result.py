"""The result, for a reader who reads no further."""

from collections.abc import Iterator
from fractions import Fraction

from counting.exact import exact_sum, figure
from counting.prices import money, profile_name
from counting.report.blocks import Block, Chapter, Look, ReportParagraph, facts_table
from counting.report.content import Report
from counting.report.wording import points, share
from extraction.messages import gettext as _


def chapter(report: Report) -> Chapter:
    blocks: list[Block] = [ReportParagraph(text) for text in _conclusions(report)]
    if report.version is None:
        warning = _("This is a draft. Nobody has signed it, and its figures may change.")
        blocks.insert(0, ReportParagraph(warning, Look.STRONG))
    blocks.append(facts_table("key-figures", _key_figures(report)))
    return Chapter("result", _("Conclusion"), blocks)


def _conclusions(report: Report) -> Iterator[str]:
    size = {"project": report.record.project, "size": figure(report.totals.unadjusted)}
    yield _("The unadjusted size of “%(project)s” is %(size)s function points (FP).") % size
    if report.count.cost and report.totals.estimate:
        cost = money(report.totals.estimate.likely.cost, report.count.cost)
        yield _("At the prices in this report, its cost is %(cost)s.") % {"cost": cost}
    if report.audit:
        cuts = [line.cut.points for line in report.audit.lines]
        sizes = {
            "claimed": figure(report.audit.total.claimed.points),
            "cut": figure(exact_sum(cut for cut in cuts if cut > 0)),
            "added": figure(exact_sum(-cut for cut in cuts if cut < 0)),
        }
        message = _("%(claimed)s FP were claimed. The audit cuts %(cut)s FP and adds %(added)s.")
        yield message % sizes


def _key_figures(report: Report) -> Iterator[tuple[str, str]]:
    totals = report.totals
    files = sum(function.kind.is_data for function in report.counted)
    yield _("Standard"), report.standard
    yield _("Count type"), report.count.type.label
    yield _("Data functions"), str(files)
    yield _("Transactions"), str(len(report.counted) - files)
    yield _("Unadjusted size"), points(totals.unadjusted)
    if report.is_adjusted:
        yield report.priced_size_name, points(totals.priced)
    claimed = report.audit.total.claimed.points if report.audit else report.claimed
    if claimed is not None:
        yield _("Claimed size"), points(claimed)
        yield _("Net cut"), _cut(claimed, totals.unadjusted)
    if report.count.cost and totals.estimate:
        days = totals.estimate.likely.days
        if days is not None:
            yield _("Person-days"), figure(days)
        yield _("Cost"), money(totals.estimate.likely.cost, report.count.cost)
        yield _("Prices"), profile_name(report.count.cost)


def _cut(claimed: Fraction, approved: Fraction) -> str:
    cut = claimed - approved
    parts = {"size": points(cut), "share": share(cut, claimed)}
    return _("%(size)s, or %(share)s of the claim") % parts
