"""The workbook's sheet of rules, and the formulas by which each function looks its size up."""

from collections.abc import Mapping
from enum import IntEnum
from fractions import Fraction

from counting.cost import CHANGE_FACTORS, REUSE_FACTORS
from counting.counts import Count
from counting.functions import Change, Function, Kind
from counting.grids import GRIDS, assumed_complexity, complexity_of
from counting.rulesets import RuleSet
from counting.sheets.cells import CellValue, Formula, SheetWriter
from counting.sheets.vocabulary import CHANGES, COMPLEXITIES, REUSES, SheetTerm
from extraction.messages import gettext as _

_COLUMN_WIDTH = 18


class _WeightsColumn(IntEnum):
    """The columns of the table of weights, as VLOOKUP numbers them."""

    KIND = 1
    LOW = 2
    AVERAGE = 3
    HIGH = 4
    # The least RETs or FTRs, and the least DETs, of the grid's second and third row and column.
    SECOND_REFS = 5
    THIRD_REFS = 6
    SECOND_DETS = 7
    THIRD_DETS = 8
    IF_NOT_SIZED = 9


def write_rules(writer: SheetWriter, rules: RuleSet, language: str) -> None:
    writer.set_widths([_COLUMN_WIDTH] * len(_WeightsColumn))
    _write_weights(writer, rules, language)
    if rules.takes_cost:
        by_reuse = {REUSES[reuse]: factor for reuse, factor in REUSE_FACTORS.items()}
        by_change = {CHANGES[change]: factor for change, factor in CHANGE_FACTORS.items()}
        _write_factors(writer, "ReuseFactors", _("Reuse"), by_reuse, language)
        _write_factors(writer, "ChangeFactors", _("Change"), by_change, language)


def _write_weights(writer: SheetWriter, rules: RuleSet, language: str) -> None:
    titles = [rules.id, *(term.written(language) for term in COMPLEXITIES.values())]
    if rules.uses_complexity:
        titles += ["RET/FTR 2 ≥", "RET/FTR 3 ≥", "DET 2 ≥", "DET 3 ≥", _("If not sized")]
    writer.add_header(titles, number_columns=range(1, _WeightsColumn.THIRD_DETS))
    for kind in Kind:
        cells: list[CellValue] = [kind.value, *rules.weights[kind].values()]
        if rules.uses_complexity:
            assumed = COMPLEXITIES[assumed_complexity(kind)].written(language)
            cells += [*GRIDS[kind].refs, *GRIDS[kind].dets, assumed]
        writer.add(cells)
    writer.define_name("Complexities", "$B$1:$D$1")
    writer.define_name("Weights", f"$A$2:$I${writer.rows}")


def _write_factors(
    writer: SheetWriter, name: str, title: str, factors: Mapping[SheetTerm, Fraction], language: str
) -> None:
    writer.add()
    writer.add_header([title, _("Value")], number_columns=[1])
    first = writer.next_row
    for term, factor in factors.items():
        writer.add([term.written(language), factor])
    writer.define_name(name, f"$A${first}:$B${writer.rows}")


def size_formulas(
    function: Function, count: Count, addresses: Mapping[str, str], language: str
) -> dict[str, Formula]:
    """Gives a function's complexity, points and priced size by role, as far as the count has them.

    `addresses` are those of the cells in the function's row, by role.
    """
    formulas = {"points": _points(function, count.rule_set, addresses, language)}
    if count.rule_set.uses_complexity:
        formulas["complexity"] = _complexity(function, addresses, language)
    if count.rule_set.takes_cost:
        formulas["size"] = Formula(_size_after_reuse(addresses), count.priced_size(function))
    elif count.vaf:
        formulas["size"] = Formula(_size_by_vaf(addresses, language), count.priced_size(function))
    return formulas


def _complexity(function: Function, addresses: Mapping[str, str], language: str) -> Formula:
    kind = addresses["kind"]
    dets = addresses["dets"]
    refs = addresses["refs"]
    # The thresholds that are reached number the grid's diagonal, as in `complexity_of`.
    diagonal = (
        f"({refs}>={_rule(kind, _WeightsColumn.SECOND_REFS)})"
        f"+({refs}>={_rule(kind, _WeightsColumn.THIRD_REFS)})"
        f"+({dets}>={_rule(kind, _WeightsColumn.SECOND_DETS)})"
        f"+({dets}>={_rule(kind, _WeightsColumn.THIRD_DETS)})"
    )
    if_sized = f"INDEX(Complexities,MEDIAN(1,{diagonal},3))"
    if function.complexity:
        if_not_sized = f'"{COMPLEXITIES[function.complexity].written(language)}"'
    else:
        if_not_sized = _rule(kind, _WeightsColumn.IF_NOT_SIZED)
    value = COMPLEXITIES[complexity_of(function)].written(language)
    return Formula(f"IF(COUNT({dets},{refs})<2,{if_not_sized},{if_sized})", value)


def _points(
    function: Function, rules: RuleSet, addresses: Mapping[str, str], language: str
) -> Formula:
    if rules.uses_complexity:
        weight = _rule(addresses["kind"], f"1+MATCH({addresses['complexity']},Complexities,0)")
    else:
        weight = _rule(addresses["kind"], _WeightsColumn.LOW)
    unchanged = CHANGES[Change.UNCHANGED].written(language)
    return Formula(f'IF({addresses["change"]}="{unchanged}",0,{weight})', rules.points(function))


def _size_after_reuse(addresses: Mapping[str, str]) -> str:
    reuse = _factor(addresses["reuse"], "ReuseFactors")
    if own_factor := addresses.get("reuse_factor"):
        reuse = f'IF({own_factor}="",{reuse},{own_factor})'
    change = _factor(addresses["change"], "ChangeFactors")
    return f"{addresses['points']}*{reuse}*{change}"


def _size_by_vaf(addresses: Mapping[str, str], language: str) -> str:
    deleted = CHANGES[Change.DELETED].written(language)
    return f'{addresses["points"]}*IF({addresses["change"]}="{deleted}",FactorBefore,FactorAfter)'


def _rule(kind_cell: str, column: int | str) -> str:
    return f"VLOOKUP({kind_cell},Weights,{column},0)"


def _factor(cell: str, table: str) -> str:
    return f'IF({cell}="",1,VLOOKUP({cell},{table},2,0))'
