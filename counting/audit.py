"""A developer's or supplier's claim, line by line against a count.

Every line of the claim and every function of the count is in exactly one line of the audit, so the
cuts add up to the difference between the two.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from counting.checks.findings import Reason
from counting.cost import reuse_factor
from counting.counts import Count
from counting.exact import figure
from counting.functions import Change, Choice, Function
from counting.grids import complexity_of
from counting.rulesets import RuleSet
from counting.subtotals import ModulePath, grouped, main_modules
from extraction.messages import gettext as _
from extraction.messages import gettext_noop
from extraction.text import name_key


@dataclass(frozen=True, slots=True)
class ClaimLine:
    """One line of a claim, and what the expert made of it."""

    claim: Function
    position: int | None = None  # of the function that it is, among the count's
    reason: Reason | None = None  # why it was rejected or merged
    note: str = ""
    part_of: str = ""  # the function that it repeats or belongs to


class Cause(Choice):
    """Why a line's worth differs from what was claimed, unless an expert gave a `Reason`."""

    IN_BASELINE = "in-baseline", gettext_noop("The application already has it")
    TYPE = "type", gettext_noop("Type corrected")
    COMPLEXITY = "complexity", gettext_noop("Complexity corrected")
    WEIGHT = "weight", gettext_noop("Weight corrected")
    CHANGE = "change", gettext_noop("Kind of change corrected")
    REUSE = "reuse", gettext_noop("Reuse corrected")
    NOT_COUNTED = "not-counted", gettext_noop("Not in the count")
    NOT_CLAIMED = "not-claimed", gettext_noop("Counted, but not claimed")


class Worth(NamedTuple):
    """Unadjusted points, and the size that a price applies to."""

    points: Fraction = Fraction(0)
    priced: Fraction = Fraction(0)


@dataclass(frozen=True, slots=True)
class Balance:
    claimed: Worth
    approved: Worth

    @property
    def cut(self) -> Worth:
        """Negative where more was approved than claimed."""
        return Worth(
            self.claimed.points - self.approved.points, self.claimed.priced - self.approved.priced
        )

    @classmethod
    def of(cls, lines: Sequence["Balance"]) -> Self:
        return cls(_sum([line.claimed for line in lines]), _sum([line.approved for line in lines]))


@dataclass(frozen=True, slots=True)
class AuditLine(Balance):
    """`claim` is None for a function that nobody claimed, and `function` for a line cut whole."""

    name: str
    modules: ModulePath
    claim: Function | None
    position: int | None
    function: Function | None
    cause: Cause | Reason | None
    explanation: str


@dataclass(frozen=True)
class Audit:
    lines: tuple[AuditLine, ...]

    @cached_property
    def total(self) -> Balance:
        return Balance.of(self.lines)

    @cached_property
    def is_adjusted(self) -> bool:
        """Says whether reuse, a kind of change or a VAF bears on any line's worth."""
        worths = [line.claimed for line in self.lines] + [line.approved for line in self.lines]
        return any(worth.points != worth.priced for worth in worths)

    def by_module(self) -> dict[ModulePath, list[AuditLine]]:
        """By the claim's own modules, so that its subtotals can be recognised."""
        groups = {}
        for path, positions in grouped(main_modules([line.modules for line in self.lines])).items():
            groups[path] = [self.lines[at] for at in positions]
        return groups

    def by_cause(self) -> dict[Cause | Reason, list[AuditLine]]:
        """The largest cut first."""
        groups: dict[Cause | Reason, list[AuditLine]] = {}
        for line in self.lines:
            if line.cause:
                groups.setdefault(line.cause, []).append(line)
        return dict(sorted(groups.items(), key=lambda pair: Balance.of(pair[1]).cut, reverse=True))


def claimed_points(claim: Function, rules: RuleSet) -> Fraction:
    """Gives the weight that the sheet states, or else that of the rules."""
    return rules.points(claim) if claim.claimed is None else claim.claimed


def audit(count: Count, claim: Sequence[ClaimLine]) -> Audit:
    paid_for = _paying_lines(count, claim)
    lines = []
    for at, line in enumerate(claim):
        if line.position is not None and paid_for[line.position] == at:
            lines.append(_approved(count, line, line.position))
        else:
            lines.append(_cut_whole(count, line))
    for position, function in enumerate(count.functions):
        if position not in paid_for and count.rule_set.points(function):
            lines.append(_unclaimed(count, position))
    return Audit(tuple(lines))


def _paying_lines(count: Count, claim: Sequence[ClaimLine]) -> dict[int, int]:
    """Gives the one line that is paid for each function: of several, the one most like it."""
    candidates: dict[int, list[tuple[bool, bool, bool, int]]] = {}
    for at, line in enumerate(claim):
        if line.position is None:
            continue
        function = count.functions[line.position]
        has_other_name = name_key(line.claim.name) != name_key(function.name)
        rank = (bool(line.reason), has_other_name, line.claim.kind != function.kind, at)
        candidates.setdefault(line.position, []).append(rank)
    return {position: min(ranks)[-1] for position, ranks in candidates.items()}


def _approved(count: Count, line: ClaimLine, position: int) -> AuditLine:
    function = count.functions[position]
    claimed = _claimed(count, line.claim)
    approved = _counted(count, function)
    corrections = [] if claimed == approved else _corrections(count, line.claim, function)
    notes = [text for _cause, text in corrections]
    if corrections:
        notes.append(line.note)
    return AuditLine(
        claimed,
        approved,
        name=line.claim.name,
        modules=line.claim.modules or function.modules,
        claim=line.claim,
        position=position,
        function=function,
        cause=corrections[0][0] if corrections else None,
        explanation=_joined(notes),
    )


def _cut_whole(count: Count, line: ClaimLine) -> AuditLine:
    cause: Cause | Reason = line.reason or Cause.NOT_COUNTED
    part_of = line.part_of
    modules = line.claim.modules
    if line.position is not None:
        cause = line.reason or Reason.DUPLICATE
        part_of = count.functions[line.position].name
        modules = modules or count.functions[line.position].modules
    where = part_of and _("Counted under “%(name)s”") % {"name": part_of}
    return AuditLine(
        _claimed(count, line.claim),
        Worth(),
        name=line.claim.name,
        modules=modules,
        claim=line.claim,
        position=None,
        function=None,
        cause=cause,
        explanation=_joined([where, line.note]),
    )


def _unclaimed(count: Count, position: int) -> AuditLine:
    function = count.functions[position]
    return AuditLine(
        Worth(),
        _counted(count, function),
        name=function.name,
        modules=function.modules,
        claim=None,
        position=position,
        function=function,
        cause=Cause.NOT_CLAIMED,
        explanation="",
    )


def _corrections(count: Count, claim: Function, function: Function) -> list[tuple[Cause, str]]:
    """Says what the expert set otherwise, of all that bears on the worth. The gravest is first."""
    rules = count.rule_set
    found = []
    if function.change is Change.UNCHANGED:
        return [(Cause.IN_BASELINE, "")]
    if claim.kind != function.kind:
        found.append((Cause.TYPE, f"{claim.kind} → {function.kind}"))
    if rules.uses_complexity and complexity_of(claim) != complexity_of(function):
        levels = f"{complexity_of(claim).label} → {complexity_of(function).label}"
        found.append((Cause.COMPLEXITY, levels))
    if (stated := claimed_points(claim, rules)) != rules.points(claim):
        weights = {"claimed": figure(stated), "ours": figure(rules.points(claim))}
        found.append((Cause.WEIGHT, _("Claimed at %(claimed)s; the rules give %(ours)s") % weights))
    if claim.change != function.change:
        found.append((Cause.CHANGE, f"{claim.change.label} → {function.change.label}"))
    if rules.takes_cost and reuse_factor(claim) != reuse_factor(function):
        factors = f"{figure(reuse_factor(claim))} → {figure(reuse_factor(function))}"
        found.append((Cause.REUSE, f"{_('Reuse')} {factors}"))
    return found


def _claimed(count: Count, claim: Function) -> Worth:
    points = claimed_points(claim, count.rule_set)
    return Worth(points, points * count.adjustment(claim))


def _counted(count: Count, function: Function) -> Worth:
    return Worth(count.rule_set.points(function), count.priced_size(function))


def _sum(worths: Sequence[Worth]) -> Worth:
    return Worth(
        sum((worth.points for worth in worths), Fraction(0)),
        sum((worth.priced for worth in worths), Fraction(0)),
    )


def _joined(notes: Iterable[str]) -> str:
    return _("; ").join(filter(None, notes))
