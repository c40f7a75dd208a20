"""The significance test that the DEX paper uses. SciPy has it, but is not a dependency."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import NormalDist


def mann_whitney(first: Sequence[float], second: Sequence[float]) -> float:
    """Gives the two-sided p-value.

    It uses the normal approximation, with corrections for ties and continuity.
    """
    pairs = len(first) * len(second)
    total = len(first) + len(second)
    ties = sum(count**3 - count for count in Counter([*first, *second]).values())
    variance = pairs / 12 * (total + 1 - ties / (total * (total - 1)))
    if variance <= 0:
        return 1.0
    wins = sum(one > other for one, other in product(first, second))
    draws = sum(one == other for one, other in product(first, second))
    distance_from_even = abs(wins + draws / 2 - pairs / 2)
    z = (distance_from_even - 0.5) / math.sqrt(variance)
    return min(1.0, 2 * NormalDist().cdf(-z))
