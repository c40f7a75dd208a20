"""The workbook's sheet of totals."""

from collections.abc import Mapping

from counting import vaf
from counting.counts import Count, Totals
from counting.exact import exact_sum
from counting.functions import Change, Kind
from counting.prices import profile_name
from counting.sheets.cells import CellFormat, Formula, SheetWriter
from counting.sheets.cost import write_cost
from counting.sheets.vocabulary import CHANGES
from counting.subtotals import by_main_module, main_level, module_name
from extraction.messages import gettext as _

_WIDTHS = (50, 24, 24, 24)


def write_summary(
    writer: SheetWriter, count: Count, totals: Totals, language: str, notes: Mapping[str, str]
) -> None:
    """Writes the notes, the size by type, change and module, any adjustment, and the cost."""
    writer.set_widths(_WIDTHS)
    _write_facts(writer, count, notes)
    _write_types(writer, totals)
    _write_changes(writer, totals, language)
    _write_modules(writer, count, totals)
    if count.vaf:
        _write_vaf(writer, after=count.vaf, before=count.vaf_before or count.vaf)
        size = Formula("SUM(PricedSizes)", totals.priced, places=0)
        writer.add([_("Adjusted size"), size], CellFormat.TOTAL)
    if totals.after_reuse is not None:
        writer.add()
        size = Formula("SUM(PricedSizes)", totals.priced)
        writer.add([_("Size after reuse and change"), size], CellFormat.TOTAL)
    if count.cost and totals.estimate:
        write_cost(writer, count.cost, totals.estimate)


def _write_facts(writer: SheetWriter, count: Count, notes: Mapping[str, str]) -> None:
    facts = dict(notes)
    facts.setdefault(_("Rule set"), count.rule_set.label)
    facts[_("Count type")] = count.type.label
    if count.cost:
        facts[_("Prices")] = profile_name(count.cost)
    for label, text in facts.items():
        writer.add_fact(label, text)


def _write_types(writer: SheetWriter, totals: Totals) -> None:
    writer.add()
    writer.add([_("Unadjusted size"), Formula("SUM(Points)", totals.unadjusted)], CellFormat.TOTAL)
    for kind in Kind:
        size = Formula(f'SUMIF(Types,"{kind}",Points)', totals.by_kind[kind])
        writer.add([f"{kind.label} ({kind})", size])


def _write_changes(writer: SheetWriter, totals: Totals, language: str) -> None:
    writer.add()
    writer.add_header([_("By kind of change"), "FP"], number_columns=[1])
    for change in Change:
        if change is not Change.UNCHANGED:
            formula = f'SUMIF(Changes,"{CHANGES[change].written(language)}",Points)'
            writer.add([change.label, Formula(formula, totals.by_change[change])])


def _write_modules(writer: SheetWriter, count: Count, totals: Totals) -> None:
    level = main_level([function.modules for function in count.functions])
    writer.add()
    header = writer.add_header([_("By module"), "FP"], number_columns=[1])
    rest = totals.unadjusted
    for path, functions in by_main_module(count.functions).items():
        if len(path) > level:
            size = exact_sum(map(count.rule_set.points, functions))
            # SUMIF would take a * in the name for a wildcard, and ignore its case.
            formula = f"SUMPRODUCT(EXACT(Modules,A{writer.next_row})*1,Points)"
            writer.add([module_name(path), Formula(formula, size)])
            rest -= size
    formula = f"SUM(Points)-SUM(B{header}:B{writer.rows})"
    writer.add([_("In none of these"), Formula(formula, rest)])


def _write_vaf(writer: SheetWriter, *, after: vaf.Vaf, before: vaf.Vaf) -> None:
    writer.add()
    titles = [_("General system characteristic"), _("After"), _("Before")]
    writer.add_header(titles, number_columns=[1, 2])
    first = writer.next_row
    for index, characteristic in enumerate(vaf.CHARACTERISTICS):
        writer.add([_(characteristic), after.ratings[index], before.ratings[index]])
    last = writer.rows

    def value_of(factor: vaf.Vaf, column: str) -> Formula:
        ratings = f"SUM({column}{first}:{column}{last})"
        return Formula(f"{float(vaf.LEAST)}+{float(vaf.STEP)}*{ratings}", factor.value)

    row = writer.add([_("Value adjustment factor"), value_of(after, "B"), value_of(before, "C")])
    writer.define_name("FactorAfter", f"$B${row}")
    writer.define_name("FactorBefore", f"$C${row}")
