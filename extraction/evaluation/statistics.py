"""The significance test that the DEX paper uses."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist


def mann_whitney(first: Sequence[float], second: Sequence[float]) -> float:
    """Gives the two-sided p-value.

    It uses the normal approximation, with corrections for ties and continuity.
    """
    pairs, total = len(first) * len(second), len(first) + len(second)
    wins = sum((one > other) + (one == other) / 2 for one in first for other in second)
    ties = sum(count**3 - count for count in Counter([*first, *second]).values())
    variance = pairs / 12 * (total + 1 - ties / (total * (total - 1)))
    if variance <= 0:
        return 1.0
    return min(1.0, 2 * NormalDist().cdf((0.5 - abs(wins - pairs / 2)) / math.sqrt(variance)))
