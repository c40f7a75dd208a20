import json
from collections.abc import Iterator
from dataclasses import asdict
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import Any

import click

from counting.checks import Finding, check, combined_effect
from counting.cost import EFFORT_LABELS, CostParameters
from counting.counts import Count, total
from counting.exact import rounded
from counting.rulesets import RULE_SETS
from counting.sheets import CountSheet, read_count_sheet, write_workbook
from counting.vaf import Vaf
from dexweb.commands._reading import FILE
from extraction.messages import InputError
from extraction.text import detect_language


@click.command()
@click.argument("sheet", type=FILE)
@click.option(
    "--rules",
    metavar="ID",
    help=f"One of {', '.join(RULE_SETS)}. By default, the one that the sheet names.",
)
@click.option(
    "--format", type=click.Choice(["table", "json"], case_sensitive=False), default="table"
)
@click.option(
    "--sheet",
    "sheets",
    multiple=True,
    help="The worksheet to count, if several hold a list. Repeatable.",
)
@click.option(
    "--baseline", type=FILE, help="A sheet of what the application already has, to check against."
)
@click.option("--vaf", metavar="RATINGS", help="IFPUG's 14 ratings, with commas between them.")
@click.option(
    "--cost",
    multiple=True,
    metavar="FACTOR=VALUE",
    help="Estimate cost, as with stage=1.21. Repeatable.",
)
@click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a workbook (xlsx).",
)
def command(
    sheet: Path,
    rules: str | None,
    format: str,
    sheets: tuple[str, ...],
    baseline: Path | None,
    vaf: str | None,
    cost: tuple[str, ...],
    out: Path | None,
) -> None:
    """Check and total a count sheet (xlsx or CSV) as it stands. Findings do not change its total."""
    listed = _read(sheet, sheets)
    if not (rules := rules or listed.rules):
        raise InputError(
            f"{sheet.name} does not name its rule set. Give --rules, one of: {', '.join(RULE_SETS)}."
        )
    if out and out.exists() and any(out.samefile(given) for given in (sheet, baseline) if given):
        raise InputError("--out would overwrite a sheet that is being read. Name another file.")
    parameters = (
        CostParameters.of(dict(setting.partition("=")[::2] for setting in cost)) if cost else None
    )
    count = Count(rules, listed.functions, vaf=Vaf.of(vaf) if vaf else None, cost=parameters)
    report = _report(
        count,
        check(count.functions, rules, baseline=_read(baseline).functions if baseline else None),
    )
    if out:
        workbook = BytesIO()
        write_workbook(
            count, workbook, language=detect_language(" ".join(row.name for row in count.functions))
        )
        out.write_bytes(workbook.getvalue())
    click.echo(
        json.dumps(report, ensure_ascii=False, indent=2)
        if format == "json"
        else "\n".join(_lines(report))
    )


def _read(path: Path, sheets: tuple[str, ...] = ()) -> CountSheet:
    try:
        listed = read_count_sheet(path, sheets=sheets)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
    for warning in listed.warnings:
        click.echo(f"Warning: {path.name}: {warning}", err=True)
    return listed


def _number(value: Fraction, places: int = 2) -> int | float:
    shown = rounded(value, places)
    return int(shown) if shown == int(shown) else float(shown)


def _report(count: Count, findings: list[Finding]) -> dict[str, Any]:
    totals = total(count)
    report: dict[str, Any] = {
        "rules": count.rules,
        "count_type": count.type,
        "functions": len(count.functions),
        "unadjusted": _number(totals.unadjusted),
        "by_type": {kind: _number(size) for kind, size in totals.by_kind.items()},
        "by_change": {change: _number(size) for change, size in totals.by_change.items() if size},
    }
    if count.vaf and totals.adjusted is not None:
        report |= {"vaf": _number(count.vaf.value), "adjusted": _number(totals.adjusted, places=0)}
    if totals.after_reuse is not None:
        report["after_reuse"] = _number(totals.after_reuse)
    if totals.estimate:
        cases = asdict(totals.estimate)
        report["adjusted"] = _number(cases.pop("adjusted_size"))
        report["estimate"] = {
            key: {case: _number(cases[case][key]) for case in cases} for key in EFFORT_LABELS
        }
    report["findings_effect"] = _number(combined_effect(findings))
    report["findings"] = [
        {
            "rule": finding.rule,
            "rule_text": finding.rule.label,
            "message": finding.message,
            "functions": finding.functions,
            "places": [count.functions[at].place for at in finding.rows],
            "reason": finding.reason,
            "effect": _number(finding.effect),
        }
        for finding in findings
    ]
    return report


def _lines(report: dict[str, Any]) -> Iterator[str]:
    yield f"{report['rules']}: {RULE_SETS[report['rules']].label}"
    yield f"{report['count_type'].label} count of {report['functions']} functions\n"
    for key, size in (report["by_type"] | report["by_change"]).items():
        yield f"  {key:<22}{size}"
    labels = {
        "unadjusted": "Unadjusted",
        "after_reuse": "After reuse and change",
        "vaf": "VAF",
        "adjusted": "Adjusted",
    }
    yield from (f"{label:<24}{report[key]}" for key, label in labels.items() if key in report)
    for key, cases in report.get("estimate", {}).items():
        yield f"{EFFORT_LABELS[key]:<24}{cases['likely']:,} ({cases['low']:,} to {cases['high']:,})"
    yield f"\nFindings: {len(report['findings'])}. Together they would change the size by {report['findings_effect']}."
    for finding in report["findings"]:
        effect = f", {finding['effect']:+}" if finding["effect"] else ""
        yield f"{finding['places'][0]} ({finding['rule']}{effect}): {finding['message']} {finding['rule_text']}"
