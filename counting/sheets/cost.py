"""The cost, on the workbook's sheet of totals: each factor, and the formulas that use them."""

from collections.abc import Mapping

from counting import cost
from counting.cost import CostParameters, Estimate
from counting.prices import factor_title, with_currency
from counting.sheets.cells import CellFormat, Formula, SheetWriter
from extraction.messages import gettext as _

FactorCells = Mapping[str, str]
"""The address of each factor's value, by the factor's key."""


def write_cost(writer: SheetWriter, prices: CostParameters, estimate: Estimate) -> None:
    gap = writer.add()
    cells = _write_factors(writer, prices)
    if prices.point_price:
        writer.define_name("PricePerPoint", cells["point_price"])
        formula = f"SUM(PricedSizes)*PricePerPoint+{cells['other_costs']}"
        label = with_currency(_("Cost"), prices)
        writer.add([label, Formula(formula, estimate.likely.cost, places=2)], CellFormat.TOTAL)
    else:
        writer.sheet.set_h_pagebreaks([gap])
        _write_cost_by_effort(writer, prices, estimate, cells)


def _write_factors(writer: SheetWriter, prices: CostParameters) -> FactorCells:
    writer.add_header([_("Cost factor"), _("Value")], number_columns=[1])
    cells = {}
    for factor in prices.factors:
        value = getattr(prices, factor.key)
        option = factor.option(value)
        row = writer.add([factor_title(factor, prices), value], note=option.label if option else "")
        cells[factor.key] = f"$B${row}"
    return cells


def _write_cost_by_effort(
    writer: SheetWriter, prices: CostParameters, estimate: Estimate, cells: FactorCells
) -> None:
    ratings = "+".join(cells[factor.key] for factor in prices.factors if factor.is_rating)
    multipliers = "*".join(cells[key] for key in cost.MULTIPLIERS)
    formula = f"(1+{float(cost.RATING_STEP)}*({ratings}))*{multipliers}"
    row = writer.add([_("Combined factor"), Formula(formula, prices.combined_factor)])
    combined_factor = f"B{row}"

    formula = f"SUM(PricedSizes)*{cells['stage']}"
    row = writer.add([_("Size at this stage"), Formula(formula, estimate.adjusted_size, places=2)])
    size = f"B{row}"

    hours_per_point = f"{cells['stage']}*{cells['productivity']}*{combined_factor}"
    formula = f"{hours_per_point}/{cells['hours_per_month']}*{cells['monthly_rate']}"
    label = with_currency(_("Price per function point"), prices)
    row = writer.add([label, Formula(formula, prices.per_point, places=2)])
    writer.define_name("PricePerPoint", f"$B${row}")

    _write_range(writer, prices, estimate, {**cells, "size": size, "combined": combined_factor})


def _write_range(
    writer: SheetWriter, prices: CostParameters, estimate: Estimate, cells: FactorCells
) -> None:
    """Writes a row each for hours, days, months and cost, with the low, likely and high case."""
    writer.add()
    titles = [_("Estimate"), _("Lower"), _("Likely"), _("Upper")]
    writer.add_header(titles, number_columns=[1, 2, 3])
    cases = [
        (estimate.low, _effort_formulas(cells, "B", writer.next_row, float(cost.LOW))),
        (estimate.likely, _effort_formulas(cells, "C", writer.next_row, 1.0)),
        (estimate.high, _effort_formulas(cells, "D", writer.next_row, float(cost.HIGH))),
    ]
    for key, label in cost.EFFORT_LABELS.items():
        figures = [
            Formula(formulas[key], getattr(effort, key), places=2) for effort, formulas in cases
        ]
        if key == "cost":
            writer.add([with_currency(_(label), prices), *figures], CellFormat.TOTAL)
        else:
            writer.add([_(label), *figures])


def _effort_formulas(
    cells: FactorCells, column: str, first_row: int, spread: float
) -> dict[str, str]:
    """Gives the formulas of one case, by the keys of EFFORT_LABELS, which is also their order."""
    hours = f"{column}{first_row}"
    months = f"{column}{first_row + 2}"
    return {
        "hours": f"{cells['size']}*{cells['productivity']}*{spread}*{cells['combined']}",
        "days": f"{hours}/{cost.HOURS_PER_DAY}",
        "months": f"{hours}/{cells['hours_per_month']}",
        "cost": f"{months}*{cells['monthly_rate']}+{cells['other_costs']}",
    }
