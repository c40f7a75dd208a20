"""Checks a project's count. It changes nothing: the expert decides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from annotation.accounts.models import User
from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.findings import linked
from annotation.counts.findings.advice import RELATIONS, Advice, Adviser, Flag
from annotation.counts.terms import terms_of
from annotation.projects.access import require_reader
from annotation.projects.models import Project
from annotation.review.claims import handed_in_claims
from annotation.review.functions.models import Function, Origin
from annotation.review.functions.queries import visible_functions
from annotation.review.functions.values import as_values
from annotation.review.models import IS_HANDED_IN
from counting.checks import Finding, Rule, check
from counting.functions import Change, Kind
from counting.rulesets import rule_set
from extraction.text import name_key

# These compare a function with the whole count, so a part of it would raise them falsely.
OF_THE_WHOLE = (Rule.UNUSED, Rule.UNWRITTEN)


def count_findings(user: User, project: Project) -> list[Flag]:
    """Those of the whole count, in its order."""
    require_reader(user, project)
    return flags_on(project, list(visible_functions(user, project).counted()))


def findings_of(project: Project, functions: Sequence[Function]) -> dict[int, list[Flag]]:
    """Those of some functions, by id. It reads no others but their likely duplicates."""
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
    """A function has one finding for each rule, and at most one piece of advice at a time."""
    if not functions:
        return []
    adviser = Adviser(rule_set(terms_of(project).rules))
    flags: list[Flag] = []
    for function in functions:
        flags += linked.baseline_flags(function, adviser)
    flags += linked.written_interfaces(functions, adviser)
    flags += by_names(project, functions, adviser)
    for function in functions:
        flags += linked.without_evidence(function, adviser)

    by_function: dict[int, dict[Rule, Flag]] = {function.pk: {} for function in functions}
    for flag in flags:
        own = by_function[flag.function.pk]
        if flag.rule in own or flag.rule in flag.function.kept_despite:
            continue
        is_advised = any(each.advice for each in own.values())
        own[flag.rule] = Flag(flag.function, flag.rule, flag.message) if is_advised else flag
    return [flag for own in by_function.values() for flag in own.values()]


def by_names(project: Project, functions: Sequence[Function], adviser: Adviser) -> Iterator[Flag]:
    """The checks of the `counting` package, which go by names and word lists."""
    # Of two that are one, the first is kept, and that should be the one that has been confirmed.
    ordered = sorted(functions, key=lambda function: not function.verdict)
    drafted_files = [each for each in ordered if each.is_file and each.drafted_name]
    findings = check(
        as_values(ordered),
        adviser.rules.id,
        found_names=[file.drafted_name for file in drafted_files],
        verbs=verbs_of(project.application_id),
    )
    for finding in findings:
        function, *others = (ordered[at] for at in finding.rows)
        if finding.rule is Rule.TRUNCATED and function.origin != Origin.DEVELOPER:
            continue
        if function.change != Change.UNCHANGED:
            advice = advice_on(finding, function, others, adviser)
            yield Flag(function, finding.rule, finding.message, advice)


def advice_on(
    finding: Finding, function: Function, others: Sequence[Function], adviser: Adviser
) -> Advice | None:
    if finding.reason in RELATIONS and others and others[0].is_file == function.is_file:
        return adviser.merge(function, others[0], finding.reason)
    if finding.reason:
        return adviser.reject(function, finding.reason)
    if finding.kind and finding.kind.is_data == function.is_file:
        return adviser.retype(function, finding.kind)
    return adviser.rename(finding.name) if finding.name else None


def list_findings(user: User, project: Project) -> list[Finding]:
    """What is wrong in the developers' lists and right in the count."""
    require_reader(user, project)
    entries = project.entries.filter(IS_HANDED_IN, kind=Kind.ILF, function__kind=Kind.EIF)
    interfaces = dict.fromkeys(entries.values_list("name", flat=True), Kind.EIF)
    return [
        finding
        for finding in check(handed_in_claims(project), terms_of(project).rules, used_as=interfaces)
        if finding.rule is Rule.WEIGHT
        or is_repeat(finding)
        or (finding.rule is Rule.WRONG_TYPE and finding.functions[0] in interfaces)
    ]


def is_repeat(finding: Finding) -> bool:
    names = {name_key(name) for name in finding.functions}
    return finding.rule is Rule.DUPLICATE and len(names) == 1
