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
from counting.exact import exact_sum, figure
from counting.functions import Change, Choice, Function
from counting.grids import complexity_of
from counting.rulesets import RuleSet
from counting.subtotals import ModulePath, by_main_module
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
        """What was claimed less what was approved. It is negative for an addition."""
        return Worth(
            points=self.claimed.points - self.approved.points,
            priced=self.claimed.priced - self.approved.priced,
        )

    @classmethod
    def of(cls, lines: Sequence["Balance"]) -> Self:
        """Adds several balances up."""
        claimed = _total_worth([line.claimed for line in lines])
        approved = _total_worth([line.approved for line in lines])
        return cls(claimed, approved)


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
        """Groups the lines by the claim's own modules, so that its subtotals can be recognised."""
        return by_main_module(self.lines)

    def by_cause(self) -> dict[Cause | Reason, list[AuditLine]]:
        """Groups the lines that were corrected by their cause, with the largest cut first."""
        groups: dict[Cause | Reason, list[AuditLine]] = {}
        for line in self.lines:
            if line.cause:
                groups.setdefault(line.cause, []).append(line)
        causes = sorted(groups, key=lambda cause: Balance.of(groups[cause]).cut, reverse=True)
        return {cause: groups[cause] for cause in causes}


class _Correction(NamedTuple):
    cause: Cause
    explanation: str


class _Candidate(NamedTuple):
    """A line that claims a function. Sorted, the line that is most like the function is first."""

    is_rejected: bool
    has_other_name: bool
    has_other_kind: bool
    line_index: int


def claimed_points(claim: Function, rules: RuleSet) -> Fraction:
    """Gives the weight that the sheet states, or else that of the rules."""
    return rules.points(claim) if claim.claimed is None else claim.claimed


def counted_under(name: str) -> str:
    """Says which function covers a rejected line, or nothing if the name is empty."""
    if not name:
        return ""
    return _("Counted under “%(name)s”") % {"name": name}


def audit(count: Count, claim: Sequence[ClaimLine]) -> Audit:
    """Sets each line of a claim against the count, then adds the functions that nobody claimed."""
    paid_for = _paying_lines(count, claim)
    lines = []
    for index, line in enumerate(claim):
        if line.position is not None and paid_for[line.position] == index:
            lines.append(_approved(count, line, line.position))
        else:
            lines.append(_cut_whole(count, line))
    for position, function in enumerate(count.functions):
        if position not in paid_for and count.rule_set.points(function):
            lines.append(_unclaimed(count, position))
    return Audit(tuple(lines))


def _paying_lines(count: Count, claim: Sequence[ClaimLine]) -> dict[int, int]:
    """Maps each claimed function's position to the index of the one line that is paid for it."""
    candidates: dict[int, list[_Candidate]] = {}
    for index, line in enumerate(claim):
        if line.position is None:
            continue
        function = count.functions[line.position]
        candidate = _Candidate(
            is_rejected=bool(line.reason),
            has_other_name=name_key(line.claim.name) != name_key(function.name),
            has_other_kind=line.claim.kind != function.kind,
            line_index=index,
        )
        candidates.setdefault(line.position, []).append(candidate)
    return {position: min(rivals).line_index for position, rivals in candidates.items()}


def _approved(count: Count, line: ClaimLine, position: int) -> AuditLine:
    function = count.functions[position]
    claimed = _claimed_worth(count, line.claim)
    approved = _counted_worth(count, function)
    corrections = [] if claimed == approved else _corrections(count, line.claim, function)
    notes = [correction.explanation for correction in corrections]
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
        cause=corrections[0].cause if corrections else None,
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
    return AuditLine(
        _claimed_worth(count, line.claim),
        Worth(),
        name=line.claim.name,
        modules=modules,
        claim=line.claim,
        position=None,
        function=None,
        cause=cause,
        explanation=_joined([counted_under(part_of), line.note]),
    )


def _unclaimed(count: Count, position: int) -> AuditLine:
    function = count.functions[position]
    return AuditLine(
        Worth(),
        _counted_worth(count, function),
        name=function.name,
        modules=function.modules,
        claim=None,
        position=position,
        function=function,
        cause=Cause.NOT_CLAIMED,
        explanation="",
    )


def _corrections(count: Count, claim: Function, function: Function) -> list[_Correction]:
    """Lists the expert's changes to a claimed line that affect its worth, the gravest first."""
    if function.change is Change.UNCHANGED:
        return [_Correction(Cause.IN_BASELINE, "")]
    rules = count.rule_set
    corrections = []
    if claim.kind != function.kind:
        corrections.append(_Correction(Cause.TYPE, f"{claim.kind} → {function.kind}"))
    if rules.uses_complexity and complexity_of(claim) != complexity_of(function):
        levels = f"{complexity_of(claim).label} → {complexity_of(function).label}"
        corrections.append(_Correction(Cause.COMPLEXITY, levels))
    stated = claimed_points(claim, rules)
    if stated != rules.points(claim):
        message = _("Claimed at %(claimed)s; the rules give %(ours)s")
        weights = {"claimed": figure(stated), "ours": figure(rules.points(claim))}
        corrections.append(_Correction(Cause.WEIGHT, message % weights))
    if claim.change != function.change:
        changes = f"{claim.change.label} → {function.change.label}"
        corrections.append(_Correction(Cause.CHANGE, changes))
    if rules.takes_cost and reuse_factor(claim) != reuse_factor(function):
        factors = f"{figure(reuse_factor(claim))} → {figure(reuse_factor(function))}"
        corrections.append(_Correction(Cause.REUSE, f"{_('Reuse')} {factors}"))
    return corrections


def _claimed_worth(count: Count, claim: Function) -> Worth:
    points = claimed_points(claim, count.rule_set)
    return Worth(points, points * count.adjustment(claim))


def _counted_worth(count: Count, function: Function) -> Worth:
    return Worth(count.rule_set.points(function), count.priced_size(function))


def _total_worth(worths: Sequence[Worth]) -> Worth:
    return Worth(
        points=exact_sum(worth.points for worth in worths),
        priced=exact_sum(worth.priced for worth in worths),
    )


def _joined(notes: Iterable[str]) -> str:
    return _("; ").join(filter(None, notes))
