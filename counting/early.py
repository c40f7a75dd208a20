"""An indicative size from a model's unreviewed suggestions, with a range."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

from counting.counts import Count, total
from counting.functions import Choice, Function
from counting.rulesets import nesma
from extraction.messages import gettext_noop

ENOUGH_PAIRS = 5


class Basis(Choice):
    UNMEASURED = "unmeasured", gettext_noop("No range: the model's error has not been measured.")
    MODEL = "model", gettext_noop("The range comes from the model's measured precision and recall.")
    HISTORY = (
        "history",
        gettext_noop(
            "The range comes from how earlier early sizes compared with the signed counts."
        ),
    )


@dataclass(frozen=True, slots=True)
class EarlySize:
    size: Fraction  # of the suggestions as they stand: the number to keep for `history`
    basis: Basis
    likely: Fraction
    low: Fraction | None = None
    high: Fraction | None = None


def early_size(
    functions: Iterable[Function],
    *,
    precision: float | None = None,
    recall: float | None = None,
    history: Iterable[tuple[Fraction, Fraction]] = (),
) -> EarlySize:
    """`functions` are the proposed data functions, of which the unchanged are worth 0.

    `precision` and `recall` are by distinct data functions. `history` holds (early size, signed
    size) pairs.
    """
    size = total(Count(nesma.INDICATIVE.id, tuple(functions))).unadjusted
    return with_range(size, precision=precision, recall=recall, history=history)


def with_range(
    size: Fraction,
    *,
    precision: float | None,
    recall: float | None,
    history: Iterable[tuple[Fraction, Fraction]],
) -> EarlySize:
    ratios = sorted(Fraction(signed) / Fraction(early) for early, signed in history if early > 0)
    if len(ratios) >= ENOUGH_PAIRS:
        # Leaving out a tenth at each end, about 80% of later projects fall inside, whatever the
        # distribution.
        outliers = max((len(ratios) + 1) // 10 - 1, 0)
        low, high = ratios[outliers], ratios[-1 - outliers]
        return EarlySize(size, Basis.HISTORY, size * median(ratios), size * low, size * high)
    if not precision or not recall:
        return EarlySize(size, Basis.UNMEASURED, size)
    right, found = (
        Fraction(precision).limit_denominator(10**6),
        Fraction(recall).limit_denominator(10**6),
    )
    # At least the suggestions that are right; at most all of them, and the share that the model
    # misses.
    return EarlySize(size, Basis.MODEL, size * right / found, size * right, size / found)
