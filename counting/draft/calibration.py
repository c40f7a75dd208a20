"""Adjusts the scorers' chances to real documents, and says how many candidates to count.

The scorers learn from the starter corpus, which is tidier than what users bring. These few numbers
are fitted on real specifications that have reference counts, and kept in `weights/`.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from extraction.odds import logit, sigmoid

_LEAST_COUNTED = 0.12  # A less likely candidate is not counted, however many are wanted.


class Scale(NamedTuple):
    """The calibration of files, or of transactions."""

    slope: float
    shift: float
    reach: float
    """How many functions a count has for each one that the draft expects to have found."""
    floor: float
    """Candidates below this confidence add nothing to what it expects."""

    def confidences(self, chances: np.ndarray) -> np.ndarray:
        """Turns the scorers' chances into calibrated ones."""
        return sigmoid(self.slope * log_odds(chances) + self.shift)

    def expected(self, confidences: np.ndarray) -> float:
        """Gives the number of right rows that the draft expects to have found."""
        return float(confidences[confidences > self.floor].sum())

    def how_many(self, confidences: np.ndarray) -> int:
        """Gives the number of candidates that makes the size right for the median document."""
        wanted = round(self.reach * self.expected(confidences))
        countable = int(np.count_nonzero(confidences >= _LEAST_COUNTED))
        return min(wanted, countable)


@dataclass(frozen=True)
class Calibration:
    files: Scale
    transactions: Scale
    spread: tuple[float, float]
    """The ends of the range, as shares of the size."""


def log_odds(chances: np.ndarray) -> np.ndarray:
    """Gives the log odds that a `Scale` is fitted on and applied to."""
    return logit(chances, margin=0.001)
