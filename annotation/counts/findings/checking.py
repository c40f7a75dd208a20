"""Checks a project's count. It changes nothing: the expert decides."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from annotation.accounts.models import User
from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.findings import linked
from annotation.counts.findings.advice import RELATIONS, Advice, Adviser, Flag
from annotation.counts.terms import rules_of, terms_of
from annotation.projects.access import require_reader
from annotation.projects.models import Project
from annotation.review.claims import handed_in_claims
from annotation.review.functions.models import Function, Origin
from annotation.review.functions.queries import visible_functions
from annotation.review.functions.values import as_values
from annotation.review.models import IS_HANDED_IN
from counting.checks import Finding, Rule, check
from counting.functions import Change, Kind
from extraction.text import name_key

# These compare a function with the whole count, so a part of it would raise them falsely.
OF_THE_WHOLE = (Rule.UNUSED, Rule.UNWRITTEN)


def count_findings(user: User, project: Project) -> list[Flag]:
    """Gives the findings on the whole count, in its order."""
    require_reader(user, project)
    return flags_on(project, list(visible_functions(user, project).counted()))


def findings_of(project: Project, functions: Sequence[Function]) -> dict[int, list[Flag]]:
    """Gives the findings on some functions, by their ids.

    It reads no other functions but their likely duplicates.
    """
    counted = [function for function in functions if function.is_counted]
    ids = {function.pk for function in counted}
    alike = project.functions.counted().with_stems({function.stem for function in counted})
    context = [*counted, *(function for function in alike if function.pk not in ids)]
    context.sort(key=lambda function: (function.position, function.pk))
    found = defaultdict(list)
    for flag in flags_on(project, context):
        if flag.function.pk in ids and flag.rule not in OF_THE_WHOLE:
            found[flag.function.pk].append(flag)
    return found


def flags_on(project: Project, functions: Sequence[Function]) -> list[Flag]:
    """Runs every check on these functions, and gives the findings in their order."""
    if not functions:
        return []
    adviser = Adviser(rules_of(project))
    raised: list[Flag] = []
    for function in functions:
        raised += linked.baseline_flags(function, adviser)
    raised += linked.written_interface_flags(functions, adviser)
    raised += flags_by_name(project, functions, adviser)
    for function in functions:
        raised += linked.evidence_flags(function, adviser)

    by_function = defaultdict(list)
    for flag in raised:
        by_function[flag.function.pk].append(flag)
    flags = []
    for function in functions:
        flags += worth_showing(by_function[function.pk])
    return flags


def worth_showing(flags: Iterable[Flag]) -> list[Flag]:
    """Of one function's findings, keeps the first for each rule that nobody has overruled.

    Only the first advice stays, since taking it may make the rest wrong.
    """
    by_rule: dict[Rule, Flag] = {}
    has_advice = False
    for flag in flags:
        if flag.rule in by_rule or flag.rule in flag.function.kept_despite:
            continue
        by_rule[flag.rule] = replace(flag, advice=None) if has_advice else flag
        if flag.advice:
            has_advice = True
    return list(by_rule.values())


def flags_by_name(
    project: Project, functions: Sequence[Function], adviser: Adviser
) -> Iterator[Flag]:
    """Runs the checks of the `counting` package, which go by names and word lists."""
    # Of two that are one, the first is kept, and that should be the one that has been confirmed.
    ordered = sorted(functions, key=lambda function: not function.verdict)
    drafted_files = [row for row in ordered if row.is_file and row.drafted_name]
    findings = check(
        as_values(ordered),
        adviser.rules.id,
        found_names=[file.drafted_name for file in drafted_files],
        verbs=verbs_of(project.application_id),
    )
    for finding in findings:
        function, *others = (ordered[index] for index in finding.rows)
        if finding.rule is Rule.TRUNCATED and function.origin != Origin.DEVELOPER:
            continue
        if function.change != Change.UNCHANGED:
            advice = advice_on(finding, function, others, adviser)
            yield Flag(function, finding.rule, finding.message, advice)


def advice_on(
    finding: Finding, function: Function, others: Sequence[Function], adviser: Adviser
) -> Advice | None:
    """Gives the action that a finding suggests. `others` are the other functions that it names."""
    if finding.reason in RELATIONS and others and others[0].is_file == function.is_file:
        return adviser.merge(function, others[0], finding.reason)
    if finding.reason:
        return adviser.reject(function, finding.reason)
    if finding.kind and finding.kind.is_data == function.is_file:
        return adviser.retype(function, finding.kind)
    if finding.name:
        return adviser.rename(finding.name)
    return None


def list_findings(user: User, project: Project) -> list[Finding]:
    """Gives what is wrong in the developers' lists, and so does not show in the count."""
    require_reader(user, project)
    rules = terms_of(project).rules
    mistyped = project.entries.filter(IS_HANDED_IN, kind=Kind.ILF, function__kind=Kind.EIF)
    interfaces = dict.fromkeys(mistyped.values_list("name", flat=True), Kind.EIF)
    findings = []
    for finding in check(handed_in_claims(project), rules, used_as=interfaces):
        is_mistyped = finding.rule is Rule.WRONG_TYPE and finding.functions[0] in interfaces
        if finding.rule is Rule.WEIGHT or is_mistyped or is_repeat(finding):
            findings.append(finding)
    return findings


def is_repeat(finding: Finding) -> bool:
    """Says whether it is about one name that is listed more than once."""
    names = {name_key(name) for name in finding.functions}
    return finding.rule is Rule.DUPLICATE and len(names) == 1
