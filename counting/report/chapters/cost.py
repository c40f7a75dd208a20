"""The prices that were applied, and the cost worked out step by step."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from counting import cost
from counting.cost import CostParameters, Estimate
from counting.exact import figure
from counting.functions import Change
from counting.prices import (
    amount,
    factor_title,
    money,
    profile_name,
    with_currency,
    with_preset_name,
)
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


class CostStep(NamedTuple):
    title: str
    working: str
    result: str


def chapter(report: Report) -> Chapter | None:
    prices = report.count.cost
    estimate = report.totals.estimate
    if prices is None or estimate is None:
        return None
    blocks: list[Block] = [
        ReportParagraph(titled(_("Prices"), profile_name(prices))),
        _factors_table(with_preset_name(prices)),
        Heading(_("The cost, step by step")),
        ReportParagraph(
            _("Figures are rounded only to be shown, never between steps."), Look.QUIET
        ),
        _steps_table(report, prices, estimate),
    ]
    if not prices.point_price:
        blocks += _range(prices, estimate)
    return Chapter("cost", _("Cost"), blocks)


def _factors_table(prices: CostParameters) -> ReportTable:
    rows = []
    for factor in prices.factors:
        value = getattr(prices, factor.key)
        option = factor.option(value)
        basis = [option.label] if option else []
        if factor.key in prices.own:
            basis.append(_("Set for this project"))
        name = factor_title(factor, prices)
        rows.append(ReportRow([name, listed(basis), figure(value, FACTOR_PLACES)]))
    columns = [
        Column(_("Cost factor"), 4),
        Column(_("Meaning"), 5),
        Column(_("Value"), 1.5, is_number=True),
    ]
    return ReportTable("factors", columns, rows)


def _steps_table(report: Report, prices: CostParameters, estimate: Estimate) -> ReportTable:
    steps = list(_size_steps(report))
    cost_of_work = estimate.likely.cost - prices.other_costs
    if prices.point_price:
        working = _product(report.totals.priced, prices.point_price)
        steps.append(CostStep(_("Price of the functions"), working, money(cost_of_work, prices)))
    else:
        steps += _effort_steps(report.totals.priced, prices, estimate)
    last_step = CostStep(
        _("Cost, with direct non-labour cost"),
        f"{amount(cost_of_work)} + {amount(prices.other_costs)}",
        money(estimate.likely.cost, prices),
    )
    rows = [ReportRow([str(number), *step]) for number, step in enumerate(steps, 1)]
    rows.append(ReportRow([str(len(steps) + 1), *last_step], RowRole.TOTAL))
    columns = [
        Column(_("Step"), 0.8),
        Column(_("What"), 3.9),
        Column(_("Working"), 3.6),
        Column(_("Result"), 2.4, is_number=True),
    ]
    return ReportTable("steps", columns, rows)


def _size_steps(report: Report) -> Iterator[CostStep]:
    totals = report.totals
    working = " + ".join(figure(size) for size in totals.by_kind.values())
    yield CostStep(_("Unadjusted size"), working, points(totals.unadjusted))
    if vaf := report.count.vaf:
        deleted = totals.by_change[Change.DELETED]
        working = _product(totals.unadjusted - deleted, vaf.value)
        if deleted:
            vaf_before = report.count.vaf_before or vaf
            working += f" + {_product(deleted, vaf_before.value)}"
        yield CostStep(report.priced_size_name, working, points(totals.priced))
    elif report.is_adjusted:
        working = _("The sum of US in Appendix A")
        yield CostStep(report.priced_size_name, working, points(totals.priced))


def _effort_steps(size: Fraction, prices: CostParameters, estimate: Estimate) -> Iterator[CostStep]:
    hours = estimate.likely.hours
    months = estimate.likely.months
    assert hours is not None and months is not None

    working = _product(size, prices.stage)
    yield CostStep(_("Size at this stage"), working, points(estimate.adjusted_size))

    working = f"1 + {_precise(cost.RATING_STEP)} × ({_sum_of_ratings(prices)})"
    yield CostStep(_("Non-functional factor"), working, _precise(prices.non_functional))

    multipliers = [getattr(prices, key) for key in cost.MULTIPLIERS]
    working = _product(prices.non_functional, *multipliers)
    yield CostStep(_("Combined factor"), working, _precise(prices.combined_factor))

    working = _product(estimate.adjusted_size, prices.productivity, prices.combined_factor)
    yield CostStep(_("Person-hours"), working, figure(hours))

    working = f"{_precise(hours)} ÷ {_precise(prices.hours_per_month)}"
    yield CostStep(_("Person-months"), working, _precise(months))

    working += f" × {_precise(prices.monthly_rate)}"
    yield CostStep(_("Labour cost"), working, money(months * prices.monthly_rate, prices))


def _sum_of_ratings(prices: CostParameters) -> str:
    """Writes the sum out, as in "1 + 0 − 1 + 0"."""
    ratings = [getattr(prices, factor.key) for factor in prices.factors if factor.is_rating]
    return " + ".join(map(figure, ratings)).replace("+ -", "− ")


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
        amounts = [amount(getattr(effort, key)) for effort in efforts]
        rows.append(ReportRow([name, *amounts]))
    columns = [
        Column(_("Estimate"), 4),
        Column(_("Lower"), 2.2, is_number=True),
        Column(_("Likely"), 2.2, is_number=True),
        Column(_("Upper"), 2.2, is_number=True),
    ]
    yield ReportTable("range", columns, rows)


def _product(*factors: Fraction) -> str:
    return " × ".join(map(_precise, factors))


def _precise(value: Fraction) -> str:
    return figure(value, FACTOR_PLACES)
