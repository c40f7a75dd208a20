"""Small fitted models that turn named features into a chance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from extraction.odds import sigmoid

Features = Mapping[str, Sequence[float] | np.ndarray]
"""For each feature's name, its value for each candidate."""


@dataclass(frozen=True)
class Scorer:
    """A logistic regression plus one hidden layer, for what depends on two features at once."""

    features: tuple[str, ...]
    direct: np.ndarray
    hidden: np.ndarray
    combine: np.ndarray

    def log_odds(self, features: Features) -> np.ndarray:
        table = as_table(features, self.features)
        return table @ self.direct + np.maximum(table @ self.hidden, 0) @ self.combine

    def chances(self, features: Features) -> np.ndarray:
        return sigmoid(self.log_odds(features))


def as_table(features: Features, names: Sequence[str]) -> np.ndarray:
    """A row for each candidate and a column for each name, with a last column of ones."""
    columns = [np.asarray(features[name], dtype=np.float32) for name in names]
    return np.column_stack([*columns, np.ones(len(columns[0]), dtype=np.float32)])


def columns_of(rows: Sequence[Mapping[str, float]]) -> dict[str, np.ndarray]:
    return {name: np.array([row[name] for row in rows], dtype=np.float32) for name in rows[0]}
