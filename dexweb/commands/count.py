from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import click

from counting.checks import check
from counting.cost import CostParameters
from counting.counts import Count
from counting.functions import Function
from counting.prices import PRESETS, own_prices
from counting.rulesets import RULE_SETS
from counting.sheets import ROLES, CountSheet, SheetOptions, preview_count_sheet
from counting.vaf import Vaf
from dexweb.commands._count_output import (
    JsonObject,
    preview_json,
    preview_lines,
    result_json,
    result_lines,
)
from dexweb.commands._options import named_values, table_or_json_option
from dexweb.commands._reading import FILE, naming_file, show_warning
from dexweb.commands._workbook import check_workbook_path, save_workbook, workbook_option
from dexweb.commands._writing import echo_json
from extraction.messages import InputError


@click.command()
@click.argument("sheet", type=FILE)
@click.option(
    "--rules",
    metavar="ID",
    help=f"One of {', '.join(RULE_SETS)}. By default, the one that the sheet names.",
)
@table_or_json_option
@click.option(
    "--sheet",
    "sheets",
    multiple=True,
    help="The worksheet to count, if several hold a list. Repeatable.",
)
@click.option("--header-row", type=click.IntRange(0), help="The header's row; 0 if there is none.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=TITLE",
    help=f"A column by its title or letter; '' for none. Repeatable. Roles: {', '.join(ROLES)}.",
)
@click.option("--encoding", help="Of a CSV file, such as utf-8 or gbk.")
@click.option("--preview", is_flag=True, help="Show how the sheet is read, and count nothing.")
@click.option(
    "--baseline", type=FILE, help="A sheet of what the application already has, to check against."
)
@click.option("--vaf", metavar="RATINGS", help="IFPUG's 14 ratings, with commas between them.")
@click.option(
    "--prices",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    help="Estimate cost with this price profile.",
)
@click.option(
    "--cost",
    multiple=True,
    metavar="FACTOR=VALUE",
    help="A cost factor of your own, such as point_price=400. Repeatable.",
)
@workbook_option
def command(
    sheet: Path,
    rules: str | None,
    format: str,
    sheets: tuple[str, ...],
    header_row: int | None,
    columns: tuple[str, ...],
    encoding: str | None,
    preview: bool,
    baseline: Path | None,
    vaf: str | None,
    prices: str | None,
    cost: tuple[str, ...],
    out: Path | None,
) -> None:
    """Check and total a count sheet (xlsx or CSV). Findings do not change its total."""
    listed = _open(sheet, SheetOptions(sheets, header_row, named_values(columns), encoding))
    rules = rules or listed.rules
    if preview:
        _echo(format, preview_json(listed, rules), preview_lines)
        return
    _require_readable(sheet, listed)
    if not rules:
        known = ", ".join(RULE_SETS)
        raise InputError(f"{sheet.name} does not name its rule set. Give --rules, one of: {known}.")
    if out:
        check_workbook_path(out, inputs=[sheet, baseline] if baseline else [sheet])
    count = Count(
        rules,
        listed.functions,
        cost=_cost_parameters(prices, named_values(cost)),
        vaf=Vaf.of(vaf) if vaf else None,
    )
    warnings = [*listed.differences(rules), *listed.warnings]
    _warn(sheet, warnings)
    known_functions = _read_baseline(baseline) if baseline else None
    findings = check(count.functions, rules, baseline=known_functions)
    if out:
        save_workbook(count, out)
    _echo(format, {"warnings": warnings, **result_json(count, findings)}, result_lines)


def _cost_parameters(preset: str | None, factors: dict[str, str]) -> CostParameters | None:
    """Gives the preset with the user's factors, or those factors alone, or None for no price."""
    if preset:
        return PRESETS[preset].with_own(factors)
    return own_prices(factors) if factors else None


def _echo(format: str, result: JsonObject, as_lines: Callable[[JsonObject], Iterator[str]]) -> None:
    if format == "json":
        echo_json(result)
    else:
        click.echo("\n".join(as_lines(result)))


def _open(path: Path, options: SheetOptions) -> CountSheet:
    with naming_file(path):
        return preview_count_sheet(path, options)


def _require_readable(path: Path, listed: CountSheet) -> None:
    if listed.errors:
        raise InputError(f"{path.name}: {listed.errors[0]} --preview shows how it is read.")


def _warn(path: Path, warnings: Iterable[str]) -> None:
    for warning in warnings:
        show_warning(path, warning)


def _read_baseline(path: Path) -> tuple[Function, ...]:
    listed = _open(path, SheetOptions())
    _require_readable(path, listed)
    _warn(path, listed.warnings)
    return listed.functions
