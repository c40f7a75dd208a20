"""DETs, RETs, FTRs, complexities and weights that cannot be right."""

from collections.abc import Iterator
from fractions import Fraction

from counting.checks.findings import Finding, Rule
from counting.checks.listing import CheckedList
from counting.exact import rounded, shown
from counting.functions import Change, Function, Kind
from counting.grids import complexity_of
from counting.rulesets import RULE_SETS, RuleSet
from extraction.messages import gettext as _

# Fewer claimed weights than this may fit another rule set by chance.
_FEWEST_TO_TELL_RULES = 3


def missing_elements(listing: CheckedList) -> Iterator[Finding]:
    """Finds functions with no DET, data functions with no RET, and EQs with no FTR."""
    for position, row in enumerate(listing.functions):
        if row.dets == 0:
            yield listing.flag(Rule.ELEMENTS, _("“%(name)s” has no DET."), position)
        elif row.refs == 0 and row.kind.is_data:
            yield listing.flag(Rule.ELEMENTS, _("“%(name)s” has no RET."), position)
        elif row.refs == 0 and row.kind is Kind.EQ:
            message = _("“%(name)s” is an EQ that reads no data function.")
            yield listing.flag(Rule.ELEMENTS, message, position)


def wrong_weights(listing: CheckedList) -> Iterator[Finding]:
    """Finds claimed weights and complexities that the rules do not give.

    The total already uses the right weight, so these have no effect on it.
    """
    rules = listing.rules
    claims = {}
    wrong = []
    for position, row in enumerate(listing.functions):
        if row.claimed is not None:
            claims[position] = row.claimed
            if _is_wrong_claim(row.claimed, row, rules):
                wrong.append(position)
    other_rules = _fitting_rules(listing, claims) if wrong else None
    if other_rules:
        message = _("The sheet's weights are those of %(theirs)s; this total uses %(ours)s.")
        yield listing.flag(Rule.WEIGHT, message, *wrong, theirs=other_rules, ours=rules.id)
        return
    for position in wrong:
        message = _("“%(name)s” is given %(claimed)s points, but is counted as %(points)s.")
        points = shown(rules.weight(listing.functions[position]))
        claimed = shown(claims[position])
        yield listing.flag(Rule.WEIGHT, message, position, claimed=claimed, points=points)
    if rules.uses_complexity:
        yield from _complexities(listing, reported=set(wrong))


def _is_wrong_claim(claimed: Fraction, row: Function, rules: RuleSet) -> bool:
    return row.change is not Change.UNCHANGED and rounded(claimed) != rounded(rules.weight(row))


def _complexities(listing: CheckedList, reported: set[int]) -> Iterator[Finding]:
    message = _("The DETs and the RETs or FTRs of “%(name)s” make its complexity “%(complexity)s”.")
    for position, row in enumerate(listing.functions):
        if position not in reported and row.complexity not in (None, complexity_of(row)):
            yield listing.flag(Rule.WEIGHT, message, position, complexity=complexity_of(row).label)


def _fitting_rules(listing: CheckedList, claims: dict[int, Fraction]) -> str | None:
    """Names a rule set that gives every claimed weight, if there are enough to tell."""
    if len(claims) < _FEWEST_TO_TELL_RULES:
        return None
    claiming = [listing.functions[position] for position in claims]
    for rules in RULE_SETS.values():
        if all(rules.points(row) == row.claimed for row in claiming):
            return rules.id
    return None
