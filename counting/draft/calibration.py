"""Adjusts the scorers' chances to real documents, and says how many candidates to count.

The scorers learn from the starter corpus, which is tidier than what users bring. These few weights
are fitted on real specifications that have reference counts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from counting.draft.scorers import Features, as_table, sigmoid

FILES = "files"
TRANSACTIONS = "transactions"
SIGNS = {
    FILES: ("scorer", "places", "has table"),
    TRANSACTIONS: ("scorer", "likeness", "EI"),
}
"""The features that each part's calibration weighs."""
_LEAST_COUNTED = 0.12


@dataclass(frozen=True)
class Calibration:
    weights: Mapping[str, Sequence[float]]
    """For each part, a weight for each of its `SIGNS`, and then a constant."""
    reach: Mapping[str, float]
    """For each part, how many functions a count has for each one that the draft expects to find."""
    spread: Sequence[float]
    """The ends of the range, as shares of the size."""

    def chances(self, part: str, signs: Features) -> np.ndarray:
        return sigmoid(as_table(signs, SIGNS[part]) @ np.array(self.weights[part]))

    def how_many(self, part: str, chances: np.ndarray) -> int:
        """The number of candidates that makes the size right on average."""
        expected = round(self.reach[part] * float(chances.sum()))
        return min(expected, int((chances >= _LEAST_COUNTED).sum()))
