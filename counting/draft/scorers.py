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
    """The names of the features that it reads, in the order of its weights."""
    direct: np.ndarray
    """The weights from the features straight to the log odds."""
    hidden: np.ndarray
    """The weights from the features to the hidden units."""
    combine: np.ndarray
    """The weights from the hidden units to the log odds."""

    def chances(self, features: Features) -> np.ndarray:
        """Gives each candidate's chance."""
        table = feature_table(features, self.features)
        units = table @ self.hidden
        np.maximum(units, 0, out=units)
        return sigmoid(table @ self.direct + units @ self.combine)


def feature_table(features: Features, names: Sequence[str]) -> np.ndarray:
    """Gives a row for each candidate and a column for each name, with a last column of ones."""
    columns = [np.asarray(features[name], dtype=np.float32) for name in names]
    ones = np.ones(len(columns[0]), dtype=np.float32)
    return np.column_stack([*columns, ones])


def as_features(rows: Sequence[Mapping[str, float]]) -> dict[str, np.ndarray]:
    """Turns a dictionary for each candidate into an array for each feature."""
    features = {}
    for name in rows[0]:
        features[name] = np.array([row[name] for row in rows], dtype=np.float32)
    return features
