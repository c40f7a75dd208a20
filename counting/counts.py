"""A count, which is all that a signature covers, and what it adds up to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from counting.cost import CHANGE_FACTORS, CostParameters, Estimate, estimate, reuse_factor
from counting.exact import exact_sum
from counting.functions import Change, Choice, Function, Kind
from counting.grids import complexity_of
from counting.rulesets import RULE_SETS, RuleSet, rule_set
from counting.vaf import Vaf
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _


class CountType(Choice):
    DEVELOPMENT = "development", gettext_noop("Development")
    ENHANCEMENT = "enhancement", gettext_noop("Enhancement")


@dataclass(frozen=True, slots=True)
class Count:
    """A list of functions, with the id of its rule set and what prices it.

    `vaf_before` prices what an enhancement deletes, and defaults to `vaf`.
    """

    rules: str
    functions: tuple[Function, ...]
    vaf: Vaf | None = None
    vaf_before: Vaf | None = None
    cost: CostParameters | None = None
    has_baseline: bool = False

    def __post_init__(self) -> None:
        rules = rule_set(self.rules)
        # Pinned to its version, so that a later rule set never changes a stored count.
        object.__setattr__(self, "rules", rules.id)
        object.__setattr__(self, "functions", tuple(self.functions))
        if (self.vaf or self.vaf_before) and not rules.takes_vaf:
            raise InputError(_("%(rules)s has no value adjustment factor.") % {"rules": rules.id})

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def type(self) -> CountType:
        """An enhancement if the application, or a function that it holds, was there before."""
        if self.has_baseline or not are_all_new(self.functions):
            return CountType.ENHANCEMENT
        return CountType.DEVELOPMENT

    def adjustment(self, function: Function) -> Fraction:
        """Gives what turns a function's points into its priced size, under this rule set."""
        if self.rule_set.takes_cost:
            return reuse_factor(function) * CHANGE_FACTORS[function.change]
        if self.vaf is None:
            return Fraction(1)
        if function.change is Change.DELETED:
            return (self.vaf_before or self.vaf).value
        return self.vaf.value

    def priced_size(self, function: Function) -> Fraction:
        return self.rule_set.points(function) * self.adjustment(function)


@dataclass(frozen=True, slots=True)
class Totals:
    unadjusted: Fraction
    by_kind: Mapping[Kind, Fraction]
    by_change: Mapping[Change, Fraction]  # ADD, CHGA, DEL and CFP
    adjusted: Fraction | None  # by the VAF, where the count has one
    after_reuse: Fraction | None  # US, where the rule set takes reuse
    priced: Fraction  # the size that a price applies to: whichever of those three comes last
    estimate: Estimate | None


def are_all_new(functions: Iterable[Function]) -> bool:
    """Says whether the application had none of these functions before the project."""
    return all(function.change in (Change.ADDED, Change.CONVERSION) for function in functions)


def total(count: Count) -> Totals:
    """Adds a count up by type and by kind of change, and prices it if it has prices."""
    rules = count.rule_set
    by_kind = dict.fromkeys(Kind, Fraction(0))
    by_change = dict.fromkeys(Change, Fraction(0))
    priced = Fraction(0)
    for function, times in _tally_alike(count.functions):
        points = times * rules.points(function)
        by_kind[function.kind] += points
        by_change[function.change] += points
        priced += points * count.adjustment(function)
    return Totals(
        unadjusted=exact_sum(by_kind.values()),
        by_kind=by_kind,
        by_change=by_change,
        adjusted=priced if count.vaf else None,
        after_reuse=priced if rules.takes_cost else None,
        priced=priced,
        estimate=estimate(priced, count.cost) if count.cost else None,
    )


def _tally_alike(functions: Iterable[Function]) -> list[tuple[Function, int]]:
    """Gives one of each sort of row, and how many there are of it.

    Adding fractions row by row is slow.
    """
    sorts = Counter(
        (row.kind, row.change, row.reuse, complexity_of(row), row.reuse_factor) for row in functions
    )
    tallies = []
    for (kind, change, reuse, complexity, factor), times in sorts.items():
        example = Function("", kind, change, reuse, complexity=complexity, reuse_factor=factor)
        tallies.append((example, times))
    return tallies


def side_by_side(functions: Iterable[Function]) -> dict[str, Totals]:
    """Totals the same functions under every rule set, by its id."""
    rows = tuple(functions)
    return {id: total(Count(id, rows)) for id in RULE_SETS}
