"""The size of a count that nobody has reviewed, with a range."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import median

from counting.counts import Count, total
from counting.functions import Choice, Function
from counting.rulesets import nesma, rule_set
from counting.rulesets.base import RuleSet
from extraction.messages import gettext_noop

ENOUGH_PAIRS = 5


class RangeBasis(Choice):
    UNMEASURED = "unmeasured", gettext_noop("No range: the model's error has not been measured.")
    MODEL = "model", gettext_noop("The range comes from the model's measured precision and recall.")
    DRAFT = (
        "draft",
        gettext_noop(
            "The range comes from how drafts of whole documents compared with their counts."
        ),
    )
    HISTORY = (
        "history",
        gettext_noop(
            "The range comes from how earlier early sizes compared with the signed counts."
        ),
    )


@dataclass(frozen=True, slots=True)
class EarlySize:
    size: Fraction  # of the functions as they stand: the number to keep for `history`
    basis: RangeBasis
    likely: Fraction
    low: Fraction | None = None
    high: Fraction | None = None
    rules: str = nesma.INDICATIVE.id

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules)


def early_size(
    functions: Iterable[Function],
    *,
    precision: float | None = None,
    recall: float | None = None,
    history: Iterable[tuple[Fraction, Fraction]] = (),
) -> EarlySize:
    """Gives the NESMA indicative size of proposed functions, of which the unchanged are worth 0.

    `precision` and `recall` are by distinct data functions. `history` holds (early size, signed
    size) pairs.
    """
    size = total(Count(nesma.INDICATIVE.id, tuple(functions))).unadjusted
    early = EarlySize(size, RangeBasis.UNMEASURED, likely=size)
    if precision and recall:
        share_right = Fraction(precision).limit_denominator(10**6)
        share_found = Fraction(recall).limit_denominator(10**6)
        early = EarlySize(
            size,
            RangeBasis.MODEL,
            likely=size * share_right / share_found,
            low=size * share_right,  # only the suggestions that are right
            high=size / share_found,  # all of them, and those that the model misses
        )
    return by_history(early, history)


def by_history(early: EarlySize, history: Iterable[tuple[Fraction, Fraction]]) -> EarlySize:
    """Replaces the range once there are enough (early size, signed size) pairs."""
    ratios = sorted(Fraction(signed) / Fraction(size) for size, signed in history if size > 0)
    if len(ratios) < ENOUGH_PAIRS:
        return early
    # Of n ratios, the lowest and the highest enclose (n - 1) / (n + 1) of later ones, whatever the
    # distribution. Extremes are left out only as far as that share stays at 80% or more.
    outliers = max((len(ratios) + 1) // 10 - 1, 0)
    return replace(
        early,
        basis=RangeBasis.HISTORY,
        likely=early.size * median(ratios),
        low=early.size * ratios[outliers],
        high=early.size * ratios[-1 - outliers],
    )
