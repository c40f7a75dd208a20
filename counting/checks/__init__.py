"""The automatic review of a list of functions.

A new check is a function of a `CheckedList`, and a line below.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from counting.checks import duplicates, not_data, sizes, sources, transactions, usage
from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import CheckedList
from counting.exact import exact_sum
from counting.functions import Function, Kind
from counting.rulesets import rule_set
from counting.verbs import STANDARD_VERBS, Verbs

__all__ = ["Finding", "Reason", "Rule", "check", "combined_effect"]

# The surest first: once one suggests rejecting a function, those below it say no more about that
# function.
_CHECKS: tuple[Callable[[CheckedList], Iterator[Finding]], ...] = (
    sizes.wrong_weights,
    sources.baseline_conflicts,
    duplicates.same_name,
    not_data.names_of_other_things,
    not_data.code_data_upkeep,
    not_data.parts_of_files,
    duplicates.similar_names,
    duplicates.truncated_names,
    transactions.not_elementary,
    transactions.types_against_names,
    sizes.missing_elements,
    sources.types_against_requirements,
    usage.missing_owners,
    usage.use_of_data,
    sources.missing_evidence,
)


def check(
    functions: Iterable[Function],
    rules: str,
    *,
    evidenced: Collection[str] | None = None,
    found_names: Collection[str] = (),
    used_as: Mapping[str, Kind] | None = None,
    baseline: Sequence[Function] | None = None,
    verbs: Verbs = STANDARD_VERBS,
) -> list[Finding]:
    """Checks a list of functions, and gives the findings in the order of the list.

    `evidenced` names the listed functions that a requirement supports. `found_names` are the data
    functions that the model found in the requirements. `used_as` is the type that the requirements
    show for a listed data function. `baseline` is what the application already has. A check whose
    input is left out does not run.
    """
    listing = CheckedList(
        functions=list(functions),
        rules=rule_set(rules),
        verbs=verbs,
        evidenced=evidenced,
        found_names=found_names,
        baseline=baseline,
        used_as=used_as or {},
    )
    findings = []
    rejected: set[int] = set()
    for find in _CHECKS:
        for finding in find(listing):
            if finding.position not in rejected or finding.rule is Rule.NO_EVIDENCE:
                findings.append(finding)
            if finding.reason:
                rejected.add(finding.position)
    return sorted(findings, key=lambda finding: finding.position)
    return sorted(findings, key=lambda finding: finding.rows[0])


def combined_effect(findings: Iterable[Finding]) -> Fraction:
    """Adds up what taking every suggestion would do to the unadjusted size.

    Of several for one function, the lowest counts.
    """
    effects: dict[int, list[Fraction]] = {}
    for finding in findings:
        if finding.effect:
            effects.setdefault(finding.position, []).append(finding.effect)
    return exact_sum(map(min, effects.values()))
