import json
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from typing import Any

import click

from counting.checks import Finding, check, combined_effect
from counting.cost import EFFORT_LABELS, CostParameters, Estimate
from counting.counts import Count, total
from counting.exact import as_number
from counting.functions import Function
from counting.prices import PRESETS, own_prices, profile_name
from counting.rulesets import RULE_SETS
from counting.sheets import ROLES, CountSheet, SheetOptions, preview_count_sheet, write_workbook
from counting.vaf import Vaf
from dexweb.commands._options import named_values, table_or_json_option, workbook_option
from dexweb.commands._reading import FILE
from extraction.messages import InputError
from extraction.text import detect_language

Report = dict[str, Any]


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
        _echo(format, _preview(listed, rules), _preview_lines)
        return
    _require_readable(sheet, listed)
    if not rules:
        known = ", ".join(RULE_SETS)
        raise InputError(f"{sheet.name} does not name its rule set. Give --rules, one of: {known}.")
    if out and out.exists() and any(out.samefile(given) for given in (sheet, baseline) if given):
        raise InputError("--out would overwrite a sheet that is being read. Name another file.")
    count = Count(
        rules,
        listed.functions,
        cost=_cost_parameters(prices, named_values(cost)),
        vaf=Vaf.of(vaf) if vaf else None,
    )
    warnings = [*listed.differences(rules), *listed.warnings]
    _warn(sheet, warnings)
    findings = check(count.functions, rules, baseline=_baseline(baseline) if baseline else None)
    if out:
        workbook = BytesIO()
        language = detect_language(" ".join(row.name for row in count.functions))
        write_workbook(count, workbook, language=language)
        out.write_bytes(workbook.getvalue())
    _echo(format, {"warnings": warnings, **_report(count, findings)}, _lines)


def _cost_parameters(preset: str | None, factors: dict[str, str]) -> CostParameters | None:
    """Gives the preset with the user's factors, or those factors alone, or None for no price."""
    if preset:
        return PRESETS[preset].with_own(factors)
    return own_prices(factors) if factors else None


def _echo(format: str, report: Report, lines: Callable[[Report], Iterator[str]]) -> None:
    if format == "json":
        click.echo(json.dumps(report, ensure_ascii=False, indent=2))
    else:
        click.echo("\n".join(lines(report)))


def _open(path: Path, options: SheetOptions) -> CountSheet:
    try:
        return preview_count_sheet(path, options)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _require_readable(path: Path, listed: CountSheet) -> None:
    if listed.errors:
        raise InputError(f"{path.name}: {listed.errors[0]} --preview shows how it is read.")


def _warn(path: Path, warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {path.name}: {warning}", err=True)


def _baseline(path: Path) -> tuple[Function, ...]:
    listed = _open(path, SheetOptions())
    _require_readable(path, listed)
    _warn(path, listed.warnings)
    return listed.functions


def _preview(listed: CountSheet, rules: str | None) -> Report:
    differences = listed.differences(rules) if rules and not listed.errors else []
    fields = ("place", "name", "kind", "change", "reuse", "dets", "refs", "modules")
    rows = map(attrgetter(*fields), listed.functions)
    return {
        "errors": listed.errors,
        "warnings": [*differences, *listed.warnings],
        **listed.how._asdict(),
        "columns": [column._asdict() for column in listed.how.columns],
        "functions": [dict(zip(fields, row, strict=True)) for row in rows],
    }


def _preview_lines(preview: Report) -> Iterator[str]:
    for error in preview["errors"]:
        yield f"Error: {error}"
    for warning in preview["warnings"]:
        yield f"Warning: {warning}"
    yield f"Sheets: {', '.join(preview['sheets'])} (of {', '.join(preview['all_sheets'])})"
    yield f"Header row: {preview['header_row']}"
    for column in preview["columns"]:
        yield f"  {column['letter']:<3}{column['role'] or '-':<14}{column['title']}"
    yield f"Functions: {len(preview['functions'])}"
    for row in preview["functions"]:
        yield f"  {row['place']}: {row['kind']:<4}{row['name']}"


def _report(count: Count, findings: list[Finding]) -> Report:
    totals = total(count)
    report: Report = {
        "rules": count.rules,
        "count_type": count.type,
        "functions": len(count.functions),
        "unadjusted": as_number(totals.unadjusted),
        "by_type": {kind: as_number(size) for kind, size in totals.by_kind.items()},
        "by_change": {change: as_number(size) for change, size in totals.by_change.items() if size},
    }
    if count.vaf and totals.adjusted is not None:
        report |= {
            "vaf": as_number(count.vaf.value),
            "adjusted": as_number(totals.adjusted, places=0),
        }
    if totals.after_reuse is not None:
        report["after_reuse"] = as_number(totals.after_reuse)
    if count.cost and totals.estimate:
        report.setdefault("adjusted", as_number(totals.estimate.adjusted_size))
        report["prices"] = profile_name(count.cost)
        report["estimate"] = _estimate(totals.estimate)
    report["findings_effect"] = as_number(combined_effect(findings))
    report["findings"] = [_finding(finding, count) for finding in findings]
    return report


def _finding(finding: Finding, count: Count) -> Report:
    return {
        "rule": finding.rule,
        "rule_text": finding.rule.label,
        "message": finding.message,
        "functions": finding.functions,
        "places": [count.functions[index].place for index in finding.rows],
        "reason": finding.reason,
        "effect": as_number(finding.effect),
    }


def _estimate(estimate: Estimate) -> Report:
    """Gives each figure's low, likely and high value. A price for each point gives only a cost."""
    cases = {"low": estimate.low, "likely": estimate.likely, "high": estimate.high}
    figures = {}
    for key in EFFORT_LABELS:
        if getattr(estimate.likely, key) is not None:
            figures[key] = {case: as_number(getattr(each, key)) for case, each in cases.items()}
    return figures


def _lines(report: Report) -> Iterator[str]:
    yield f"{report['rules']}: {RULE_SETS[report['rules']].label}"
    yield f"{report['count_type'].label} count of {report['functions']} functions\n"
    for key, size in (report["by_type"] | report["by_change"]).items():
        yield f"  {key:<22}{size}"
    labels = {
        "unadjusted": "Unadjusted",
        "after_reuse": "After reuse and change",
        "vaf": "VAF",
        "adjusted": "Adjusted",
        "prices": "Prices",
    }
    for key, label in labels.items():
        if key in report:
            yield f"{label:<24}{report[key]}"
    for key, cases in report.get("estimate", {}).items():
        line = f"{EFFORT_LABELS[key]:<24}{cases['likely']:,}"
        if cases["low"] != cases["high"]:
            line += f" ({cases['low']:,} to {cases['high']:,})"
        yield line
    yield (
        f"\nFindings: {len(report['findings'])}. "
        f"Together they would change the size by {report['findings_effect']}."
    )
    for finding in report["findings"]:
        effect = f", {finding['effect']:+}" if finding["effect"] else ""
        where = f"{finding['places'][0]} ({finding['rule']}{effect})"
        yield f"{where}: {finding['message']} {finding['rule_text']}"
