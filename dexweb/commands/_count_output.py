"""What `dex count` prints. Each result is made as JSON, and its text is written from that."""

from collections.abc import Iterator
from typing import Any

from counting.checks import Finding, combined_effect
from counting.cost import EFFORT_LABELS, Estimate
from counting.counts import Count, total
from counting.exact import as_number
from counting.functions import Function
from counting.prices import profile_name
from counting.rulesets import RULE_SETS
from counting.sheets import CountSheet

JsonObject = dict[str, Any]

_PREVIEWED_FIELDS = ("place", "name", "kind", "change", "reuse", "dets", "refs", "modules")
_SIZE_LABELS = {
    "unadjusted": "Unadjusted",
    "after_reuse": "After reuse and change",
    "vaf": "VAF",
    "adjusted": "Adjusted",
    "prices": "Prices",
}


def preview_json(listed: CountSheet, rules: str | None) -> JsonObject:
    """Says how a sheet was read, and lists its functions and its problems."""
    differences = []
    if rules and not listed.errors:
        differences = listed.differences(rules)
    return {
        "errors": listed.errors,
        "warnings": [*differences, *listed.warnings],
        **listed.how._asdict(),
        "columns": [column._asdict() for column in listed.how.columns],
        "functions": [_function_json(function) for function in listed.functions],
    }


def _function_json(function: Function) -> JsonObject:
    return {field: getattr(function, field) for field in _PREVIEWED_FIELDS}


def preview_lines(preview: JsonObject) -> Iterator[str]:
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


def result_json(count: Count, findings: list[Finding]) -> JsonObject:
    """Gives a count's sizes, its cost if it has prices, and its findings."""
    totals = total(count)
    result: JsonObject = {
        "rules": count.rules,
        "count_type": count.type,
        "functions": len(count.functions),
        "unadjusted": as_number(totals.unadjusted),
        "by_type": {kind: as_number(size) for kind, size in totals.by_kind.items()},
        "by_change": {change: as_number(size) for change, size in totals.by_change.items() if size},
    }
    if count.vaf and totals.adjusted is not None:
        result["vaf"] = as_number(count.vaf.value)
        result["adjusted"] = as_number(totals.adjusted, places=0)
    if totals.after_reuse is not None:
        result["after_reuse"] = as_number(totals.after_reuse)
    if count.cost and totals.estimate:
        result.setdefault("adjusted", as_number(totals.estimate.adjusted_size))
        result["prices"] = profile_name(count.cost)
        result["estimate"] = _estimate_json(totals.estimate)
    result["findings_effect"] = as_number(combined_effect(findings))
    result["findings"] = [_finding_json(finding, count) for finding in findings]
    return result


def _finding_json(finding: Finding, count: Count) -> JsonObject:
    return {
        "rule": finding.rule,
        "rule_text": finding.rule.label,
        "message": finding.message,
        "functions": finding.functions,
        "places": [count.functions[index].place for index in finding.rows],
        "reason": finding.reason,
        "effect": as_number(finding.effect),
    }


def _estimate_json(estimate: Estimate) -> JsonObject:
    """Gives each figure's low, likely and high value. A price for each point gives only a cost."""
    cases = {"low": estimate.low, "likely": estimate.likely, "high": estimate.high}
    figures = {}
    for key in EFFORT_LABELS:
        if getattr(estimate.likely, key) is not None:
            figures[key] = {case: as_number(getattr(effort, key)) for case, effort in cases.items()}
    return figures


def result_lines(result: JsonObject) -> Iterator[str]:
    yield f"{result['rules']}: {RULE_SETS[result['rules']].label}"
    yield f"{result['count_type'].label} count of {result['functions']} functions\n"
    yield from _size_lines(result)
    yield from _estimate_lines(result.get("estimate", {}))
    yield from _finding_lines(result)


def _size_lines(result: JsonObject) -> Iterator[str]:
    for key, size in (result["by_type"] | result["by_change"]).items():
        yield f"  {key:<22}{size}"
    for key, label in _SIZE_LABELS.items():
        if key in result:
            yield f"{label:<24}{result[key]}"


def _estimate_lines(estimate: JsonObject) -> Iterator[str]:
    for key, cases in estimate.items():
        line = f"{EFFORT_LABELS[key]:<24}{cases['likely']:,}"
        if cases["low"] != cases["high"]:
            line += f" ({cases['low']:,} to {cases['high']:,})"
        yield line


def _finding_lines(result: JsonObject) -> Iterator[str]:
    yield (
        f"\nFindings: {len(result['findings'])}. "
        f"Together they would change the size by {result['findings_effect']}."
    )
    for finding in result["findings"]:
        effect = f", {finding['effect']:+}" if finding["effect"] else ""
        where = f"{finding['places'][0]} ({finding['rule']}{effect})"
        yield f"{where}: {finding['message']} {finding['rule_text']}"
