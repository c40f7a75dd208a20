"""The prices that were applied, and the cost worked out step by step."""

from collections.abc import Iterator
from fractions import Fraction

from counting import cost
from counting.cost import CostParameters, Estimate
from counting.exact import figure
from counting.functions import Change
from counting.prices import amount, labelled, money, profile_name, with_currency
from counting.report.blocks import (
    Block,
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
from counting.report.wording import listed, points, titled
from extraction.messages import gettext as _

FACTOR_PLACES = 6
Step = tuple[str, str, str]
"""What is worked out, the working, and the result."""


def chapter(report: Report) -> Chapter | None:
    prices = report.count.cost
    estimate = report.totals.estimate
    if prices is None or estimate is None:
        return None
    blocks: list[Block] = [
        ReportParagraph(titled(_("Prices"), profile_name(prices))),
        _factors(labelled(prices)),
        Heading(_("The cost, step by step")),
        ReportParagraph(
            _("Figures are rounded only to be shown, never between steps."), Look.QUIET
        ),
        _steps(report, prices, estimate),
    ]
    if not prices.point_price:
        blocks += _range(prices, estimate)
    return Chapter("cost", _("Cost"), blocks)


def _factors(prices: CostParameters) -> ReportTable:
    rows = []
    for factor in prices.factors:
        value = getattr(prices, factor.key)
        option = factor.option(value)
        basis = [option.label] if option else []
        if factor.key in prices.own:
            basis.append(_("Set for this project"))
        name = with_currency(factor.label, prices) if factor.is_money else factor.label
        rows.append(ReportRow([name, listed(basis), figure(value, FACTOR_PLACES)]))
    columns = [
        Column(_("Cost factor"), 4),
        Column(_("Meaning"), 5),
        Column(_("Value"), 1.5, True),
    ]
    return ReportTable("factors", columns, rows)


def _steps(report: Report, prices: CostParameters, estimate: Estimate) -> ReportTable:
    steps = list(_size_steps(report))
    work = estimate.likely.cost - prices.other_costs
    if prices.point_price:
        working = _product(report.totals.priced, prices.point_price)
        steps.append((_("Price of the functions"), working, money(work, prices)))
    else:
        steps += _effort_steps(report.totals.priced, prices, estimate)
    rows = [ReportRow([str(number), *step]) for number, step in enumerate(steps, 1)]
    working = f"{amount(work)} + {amount(prices.other_costs)}"
    last = [_("Cost, with direct non-labour cost"), working, money(estimate.likely.cost, prices)]
    rows.append(ReportRow([str(len(rows) + 1), *last], RowRole.TOTAL))
    columns = [
        Column(_("Step"), 0.8),
        Column(_("What"), 3.9),
        Column(_("Working"), 3.6),
        Column(_("Result"), 2.4, is_number=True),
    ]
    return ReportTable("steps", columns, rows)


def _size_steps(report: Report) -> Iterator[Step]:
    totals = report.totals
    parts = " + ".join(figure(size) for size in totals.by_kind.values())
    yield _("Unadjusted size"), parts, points(totals.unadjusted)
    if vaf := report.count.vaf:
        deleted = totals.by_change[Change.DELETED]
        working = _product(totals.unadjusted - deleted, vaf.value)
        if deleted:
            working += f" + {_product(deleted, (report.count.vaf_before or vaf).value)}"
        yield report.priced_size_name, working, points(totals.priced)
    elif report.is_adjusted:
        yield report.priced_size_name, _("The sum of US in Appendix A"), points(totals.priced)


def _effort_steps(size: Fraction, prices: CostParameters, estimate: Estimate) -> Iterator[Step]:
    hours = estimate.likely.hours
    months = estimate.likely.months
    assert hours is not None and months is not None
    staged = estimate.adjusted_size
    yield _("Size at this stage"), _product(size, prices.stage), points(staged)

    ratings = [figure(getattr(prices, each.key)) for each in prices.factors if each.is_rating]
    working = f"1 + {_exact(cost.RATING_STEP)} × ({' + '.join(ratings).replace('+ -', '− ')})"
    yield _("Non-functional factor"), working, _exact(prices.non_functional)

    multipliers = [getattr(prices, key) for key in cost.MULTIPLIERS]
    working = _product(prices.non_functional, *multipliers)
    yield _("Combined factor"), working, _exact(prices.combined_factor)

    working = _product(staged, prices.productivity, prices.combined_factor)
    yield _("Person-hours"), working, figure(hours)
    working = f"{_exact(hours)} ÷ {_exact(prices.hours_per_month)}"
    yield _("Person-months"), working, _exact(months)
    working += f" × {_exact(prices.monthly_rate)}"
    yield _("Labour cost"), working, money(months * prices.monthly_rate, prices)


def _range(prices: CostParameters, estimate: Estimate) -> Iterator[Block]:
    yield Heading(_("Range"))
    spread = {"low": figure(cost.LOW), "high": figure(cost.HIGH)}
    yield ReportParagraph(
        _("The range takes %(low)s and %(high)s times the likely hours.") % spread
    )
    efforts = (estimate.low, estimate.likely, estimate.high)
    rows = []
    for key, label in cost.EFFORT_LABELS.items():
        name = with_currency(_(label), prices) if key == "cost" else _(label)
        rows.append(ReportRow([name, *(amount(getattr(effort, key)) for effort in efforts)]))
    columns = [Column(_("Estimate"), 4)]
    columns += [Column(title, 2.2, True) for title in (_("Lower"), _("Likely"), _("Upper"))]
    yield ReportTable("range", columns, rows)


def _product(*factors: Fraction) -> str:
    return " × ".join(map(_exact, factors))


def _exact(value: Fraction) -> str:
    return figure(value, FACTOR_PLACES)
