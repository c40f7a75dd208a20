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


def elements(listing: CheckedList) -> Iterator[Finding]:
    for at, row in enumerate(listing.functions):
        if row.dets == 0:
            yield listing.flag(Rule.ELEMENTS, _("“%(name)s” has no DET."), at)
        elif row.refs == 0 and row.kind.is_data:
            yield listing.flag(Rule.ELEMENTS, _("“%(name)s” has no RET."), at)
        elif row.refs == 0 and row.kind is Kind.EQ:
            yield listing.flag(
                Rule.ELEMENTS, _("“%(name)s” is an EQ that reads no data function."), at
            )


def weights(listing: CheckedList) -> Iterator[Finding]:
    """Finds claimed weights and complexities that the rules do not give.

    The total already uses the right weight, so these have no effect on it.
    """
    rules = listing.rules
    claims = {
        at: row.claimed for at, row in enumerate(listing.functions) if row.claimed is not None
    }
    wrong = [at for at in claims if _is_wrong_claim(claims[at], listing.functions[at], rules)]
    if wrong and (other := _fitting_rules(listing, claims)):
        message = _("The sheet's weights are those of %(theirs)s; this total uses %(ours)s.")
        yield listing.flag(Rule.WEIGHT, message, *wrong, theirs=other, ours=rules.id)
        return
    for at in wrong:
        message = _("“%(name)s” is given %(claimed)s points, but is counted as %(points)s.")
        points = shown(rules.weight(listing.functions[at]))
        yield listing.flag(Rule.WEIGHT, message, at, claimed=shown(claims[at]), points=points)
    if rules.uses_complexity:
        yield from _complexities(listing, reported=set(wrong))


def _is_wrong_claim(claimed: Fraction, row: Function, rules: RuleSet) -> bool:
    return row.change is not Change.UNCHANGED and rounded(claimed) != rounded(rules.weight(row))


def _complexities(listing: CheckedList, reported: set[int]) -> Iterator[Finding]:
    message = _("The DETs and the RETs or FTRs of “%(name)s” make its complexity “%(complexity)s”.")
    for at, row in enumerate(listing.functions):
        if at not in reported and row.complexity not in (None, complexity_of(row)):
            yield listing.flag(Rule.WEIGHT, message, at, complexity=complexity_of(row).label)


def _fitting_rules(listing: CheckedList, claims: dict[int, Fraction]) -> str | None:
    """Names a rule set that gives every claimed weight, if there are enough to tell."""
    if len(claims) < 3:
        return None
    for rules in RULE_SETS.values():
        if all(rules.points(listing.functions[at]) == claimed for at, claimed in claims.items()):
            return rules.id
    return None
