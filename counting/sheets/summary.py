"""The workbook's totals and cost, and the tables of rules that its formulas look up."""

from collections.abc import Mapping
from fractions import Fraction

from counting import cost, vaf
from counting.cost import CostParameters, Estimate
from counting.counts import Count, Totals
from counting.functions import Change, Kind
from counting.grids import GRIDS, assumed_complexity
from counting.prices import profile_name, with_currency
from counting.sheets.cells import CellFormat, Formula, Page
from counting.sheets.vocabulary import CHANGES, COMPLEXITIES, REUSES
from counting.subtotals import by_main_module, main_level, module_name
from extraction.messages import gettext as _

_WIDTHS = (50, 24, 24, 24)


def write_summary(
    page: Page, count: Count, totals: Totals, language: str, notes: Mapping[str, str]
) -> None:
    page.set_widths(_WIDTHS)
    about = dict(notes)
    about.setdefault(_("Rule set"), count.rule_set.label)
    about[_("Count type")] = count.type.label
    if count.cost:
        about[_("Prices")] = profile_name(count.cost)
    for label, text in about.items():
        page.add_fact(label, text)
    page.add()
    page.add([_("Unadjusted size"), Formula("SUM(Points)", totals.unadjusted)], CellFormat.TOTAL)
    for kind in Kind:
        formula = Formula(f'SUMIF(Types,"{kind}",Points)', totals.by_kind[kind])
        page.add([f"{kind.label} ({kind})", formula])
    page.add()
    page.add_header([_("By kind of change"), "FP"], [1])
    for change in (change for change in Change if change is not Change.UNCHANGED):
        text = f'SUMIF(Changes,"{CHANGES[change].written(language)}",Points)'
        page.add([change.label, Formula(text, totals.by_change[change])])
    _write_modules(page, count, totals)
    if count.vaf:
        _write_vaf(page, (count.vaf, count.vaf_before or count.vaf))
        size = Formula("SUM(PricedSizes)", totals.priced, places=0)
        page.add([_("Adjusted size"), size], CellFormat.TOTAL)
    if totals.after_reuse is not None:
        page.add()
        size = Formula("SUM(PricedSizes)", totals.priced)
        page.add([_("Size after reuse and change"), size], CellFormat.TOTAL)
    if count.cost and totals.estimate:
        _write_cost(page, count.cost, totals.estimate)


def _write_modules(page: Page, count: Count, totals: Totals) -> None:
    level = main_level([function.modules for function in count.functions])
    page.add()
    header = page.add_header([_("By module"), "FP"], [1])
    rest = totals.unadjusted
    for path, functions in by_main_module(count.functions).items():
        if len(path) > level:
            size = sum(map(count.rule_set.points, functions), Fraction(0))
            # SUMIF would take a * in the name for a wildcard, and ignore its case.
            formula = f"SUMPRODUCT(EXACT(Modules,A{page.rows + 1})*1,Points)"
            page.add([module_name(path), Formula(formula, size)])
            rest -= size
    page.add([_("In none of these"), Formula(f"SUM(Points)-SUM(B{header}:B{page.rows})", rest)])


def _write_vaf(page: Page, factors: tuple[vaf.Vaf, vaf.Vaf]) -> None:
    page.add()
    titles = [_("General system characteristic"), _("After"), _("Before")]
    first = 1 + page.add_header(titles, [1, 2])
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
    page.name("FactorAfter", f"$B${row}")
    page.name("FactorBefore", f"$C${row}")


def _write_cost(page: Page, prices: CostParameters, estimate: Estimate) -> None:
    gap = page.add()
    if not prices.point_price:
        page.sheet.set_h_pagebreaks([gap])
    page.add_header([_("Cost factor"), _("Value")], [1])
    at = {}
    for factor in prices.factors:
        value = getattr(prices, factor.key)
        option = factor.option(value)
        label = with_currency(factor.label, prices) if factor.is_money else factor.label
        at[factor.key] = f"$B${page.add([label, value], note=option.label if option else '')}"
    if not prices.point_price:
        _write_effort(page, prices, estimate, at)
        return
    page.name("PricePerPoint", at["point_price"])
    formula = f"SUM(PricedSizes)*PricePerPoint+{at['other_costs']}"
    label = with_currency(_("Cost"), prices)
    page.add([label, Formula(formula, estimate.likely.cost, places=2)], CellFormat.TOTAL)


def _write_effort(
    page: Page, prices: CostParameters, estimate: Estimate, at: Mapping[str, str]
) -> None:
    """`at` has the cell of each factor."""
    ratings = "+".join(at[factor.key] for factor in prices.factors if factor.is_rating)
    product = "*".join(at[key] for key in cost.MULTIPLIERS)
    formula = f"(1+{float(cost.RATING_STEP)}*({ratings}))*{product}"
    combined = page.add([_("Combined factor"), Formula(formula, prices.combined_factor)])
    formula = f"SUM(PricedSizes)*{at['stage']}"
    size = page.add([_("Size at this stage"), Formula(formula, estimate.adjusted_size, places=2)])
    formula = f"{at['stage']}*{at['productivity']}*B{combined}"
    formula += f"/{at['hours_per_month']}*{at['monthly_rate']}"
    label = with_currency(_("Price per function point"), prices)
    page.name("PricePerPoint", f"$B${page.add([label, Formula(formula, prices.per_point, 2)])}")

    page.add()
    hours = 1 + page.add_header([_("Estimate"), _("Lower"), _("Likely"), _("Upper")], [1, 2, 3])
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
            Formula(line.format(column=column, spread=float(spread)), getattr(effort, key), 2)
            for column, spread, effort in cases
        ]
        if key == "cost":
            page.add([with_currency(_("Cost"), prices), *cells], CellFormat.TOTAL)
        else:
            page.add([_(cost.EFFORT_LABELS[key]), *cells])


def write_rules(page: Page, count: Count, language: str) -> None:
    rules = count.rule_set
    page.set_widths([18] * 9)
    header = [rules.id, *(term.written(language) for term in COMPLEXITIES.values())]
    if rules.uses_complexity:
        header += ["RET/FTR 2 ≥", "RET/FTR 3 ≥", "DET 2 ≥", "DET 3 ≥", _("If not sized")]
    page.add_header(header, range(1, 8))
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
        first = 1 + page.add_header([title, _("Value")], [1])
        for term, value in factors.items():
            page.add([term.written(language), value])
        page.name(name, f"$A${first}:$B${page.rows}")
