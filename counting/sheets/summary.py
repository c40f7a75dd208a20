"""The workbook's totals and cost, and the tables of rules that its formulas look up."""

from collections.abc import Mapping
from fractions import Fraction

from counting import cost, vaf
from counting.cost import CostParameters, Estimate
from counting.counts import Count, Totals
from counting.factors import FACTORS
from counting.functions import Change, Kind
from counting.grids import GRIDS, assumed_complexity
from counting.sheets.cells import Formula, Page
from counting.sheets.vocabulary import CHANGES, COMPLEXITIES, REUSES
from extraction.messages import gettext as _


def write_summary(
    page: Page, count: Count, totals: Totals, language: str, notes: Mapping[str, str]
) -> None:
    page.sheet.set_column(0, 0, 40)
    page.sheet.set_column(1, 3, 18)
    for row in (
        *notes.items(),
        (_("Rule set"), count.rule_set.label),
        (_("Count type"), count.type.label),
    ):
        page.add(row)
    page.add()
    page.add([_("Unadjusted size"), Formula("SUM(Points)", totals.unadjusted)], is_heading=True)
    for kind in Kind:
        page.add(
            [
                f"{kind.label} ({kind})",
                Formula(f'SUMIF(Types,"{kind}",Points)', totals.by_kind[kind]),
            ]
        )
    page.add()
    for change in (change for change in Change if change is not Change.UNCHANGED):
        formula = f'SUMIF(Changes,"{CHANGES[change].written(language)}",Points)'
        row_number = page.add([change.label, Formula(formula, totals.by_change[change])])
        if change is Change.DELETED:
            page.name("DeletedPoints", f"$B${row_number}")
    if count.vaf and totals.adjusted is not None:
        _write_vaf(page, (count.vaf, count.vaf_before or count.vaf), totals.adjusted)
    if totals.after_reuse is not None:
        page.add()
        page.add([_("Size after reuse and change"), Formula("SUM(RowSizes)", totals.after_reuse)])
    if count.cost and totals.estimate:
        _write_cost(page, count.cost, totals.estimate)


def _write_vaf(page: Page, factors: tuple[vaf.Vaf, vaf.Vaf], adjusted: Fraction) -> None:
    page.add()
    first = 1 + page.add(
        [_("General system characteristic"), _("After"), _("Before")], is_heading=True
    )
    for at, characteristic in enumerate(vaf.CHARACTERISTICS):
        page.add([_(characteristic), *(factor.ratings[at] for factor in factors)])
    formulas = [
        Formula(
            f"{float(vaf.LEAST)}+{float(vaf.STEP)}*SUM({column}{first}:{column}{page.rows})",
            factor.value,
        )
        for column, factor in zip("BC", factors, strict=True)
    ]
    row = page.add([_("Value adjustment factor"), *formulas])
    formula = f"(SUM(Points)-DeletedPoints)*B{row}+DeletedPoints*C{row}"
    page.add([_("Adjusted size"), Formula(formula, adjusted)], places=0)


def _write_cost(page: Page, parameters: CostParameters, estimate: Estimate) -> None:
    page.add()
    page.add([_("Cost factor"), _("Value"), parameters.id], is_heading=True)
    at = {}
    for factor in FACTORS:
        value = getattr(parameters, factor.key)
        option = factor.option(value)
        at[factor.key] = f"$B${page.add([factor.label, value, option.label if option else None])}"
    ratings = "+".join(at[factor.key] for factor in FACTORS if factor.is_rating)
    product = "*".join(at[key] for key in cost.MULTIPLIERS)
    formula = Formula(
        f"(1+{float(cost.RATING_STEP)}*({ratings}))*{product}", parameters.combined_factor
    )
    combined = page.add([_("Combined factor"), formula])
    formula = Formula(f"SUM(RowSizes)*{at['stage']}", estimate.adjusted_size)
    size = page.add([_("Adjusted size"), formula], places=2)

    page.add()
    hours = 1 + page.add([_("Estimate"), _("Low"), _("Likely"), _("High")], is_heading=True)
    cases = (
        ("B", cost.LOW, estimate.low),
        ("C", 1, estimate.likely),
        ("D", cost.HIGH, estimate.high),
    )
    lines = {
        "hours": f"B{size}*{at['productivity']}*{{spread}}*B{combined}",
        "days": f"{{column}}{hours}/{cost.HOURS_PER_DAY}",
        "months": f"{{column}}{hours}/{at['hours_per_month']}",
        "cost": f"{{column}}{hours + 2}*{at['monthly_rate']}+{at['other_costs']}",
    }
    for key, line in lines.items():
        cells = [
            Formula(line.format(column=column, spread=float(spread)), getattr(effort, key))
            for column, spread, effort in cases
        ]
        page.add([_(cost.EFFORT_LABELS[key]), *cells], places=2)


def write_rules(page: Page, count: Count, language: str) -> None:
    rules = count.rule_set
    page.sheet.set_column(0, 8, 18)
    header = [rules.id, *(term.written(language) for term in COMPLEXITIES.values())]
    if rules.uses_complexity:
        header += ["RET/FTR 2 ≥", "RET/FTR 3 ≥", "DET 2 ≥", "DET 3 ≥", _("If not sized")]
    page.add(header, is_heading=True)
    for kind in Kind:
        grid = (
            *GRIDS[kind].refs,
            *GRIDS[kind].dets,
            COMPLEXITIES[assumed_complexity(kind)].written(language),
        )
        page.add(
            [kind.value, *rules.weights[kind].values(), *(grid if rules.uses_complexity else ())]
        )
    page.name("Complexities", "$B$1:$D$1")
    page.name("Weights", f"$A$2:$I${page.rows}")
    if not rules.takes_cost:
        return
    for name, title, factors in (
        (
            "ReuseFactors",
            _("Reuse"),
            {REUSES[reuse]: value for reuse, value in cost.REUSE_FACTORS.items()},
        ),
        (
            "ChangeFactors",
            _("Change"),
            {CHANGES[change]: value for change, value in cost.CHANGE_FACTORS.items()},
        ),
    ):
        page.add()
        first = 1 + page.add([title, _("Value")], is_heading=True)
        for term, value in factors.items():
            page.add([term.written(language), value])
        page.name(name, f"$A${first}:$B${page.rows}")
