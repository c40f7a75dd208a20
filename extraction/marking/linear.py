"""The marker that needs no encoder: a linear model of hashed features."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from extraction import steps
from extraction.marking.features import marker_features
from extraction.marking.marks import SCORES, Example, Marks, marks_gradient, read_scores
from extraction.marking.statements import Statement
from extraction.progress import Progress, silent
from extraction.taggers.arrays import pack
from extraction.taggers.crf import adagrad, summed_weights
from extraction.taggers.crf_features import BUCKETS
from extraction.taggers.lattice import batches_by_length, padded

_PASSES = 8
_RATE = 0.12
_DROPPED_SHARE = 0.3
_TOKENS_A_STEP = 1024
_STATEMENTS_AT_ONCE = 2000
_UNIT = 0.02  # Weights are stored as whole numbers of this.
_MOST_UNITS = 127
_LEAST_EFFECT = 8  # A feature that is both rare and light is not stored.


@dataclass(frozen=True, eq=False)
class LinearMarker:
    name: ClassVar[str] = "linear"
    language: str
    rows: np.ndarray
    """For each bucket of features, its row of `weights`. The first row is all zeros."""
    weights: np.ndarray

    @classmethod
    def fit(cls, examples: Sequence[Example], language: str) -> Self:
        described = marker_features([example.statement for example in examples], language)
        weights = _fit_weights(described.by_text(), examples)
        units = np.rint(weights / _UNIT).clip(-_MOST_UNITS, _MOST_UNITS)
        times_seen = np.bincount(described.features.ravel(), minlength=BUCKETS)
        effects = np.abs(units).max(axis=1) * np.sqrt(times_seen)
        used = np.flatnonzero(effects >= _LEAST_EFFECT)
        return cls.load(language, {"gaps": np.diff(used, prepend=0), "units": units[used].T})

    @classmethod
    def load(cls, language: str, arrays: Mapping[str, np.ndarray]) -> Self:
        """Reads what `save` stored: the gaps between the used buckets, and their weights."""
        used = np.cumsum(arrays["gaps"])
        rows = np.zeros(BUCKETS, dtype=np.int32)
        rows[used] = np.arange(1, len(used) + 1)
        weights = np.zeros((len(used) + 1, SCORES), dtype=np.float32)
        weights[1:] = arrays["units"].T * np.float32(_UNIT)
        return cls(language, rows, weights)

    def save(self) -> bytes:
        gaps = np.diff(np.flatnonzero(self.rows), prepend=0).astype(np.int32)
        units = np.rint(self.weights[1:] / _UNIT).astype(np.int8)
        return pack({"gaps": gaps, "units": units.T.copy()}, compressed=True)

    def mark(self, statements: Sequence[Statement], progress: Progress = silent) -> list[Marks]:
        return read_scores(statements, list(self.scores(statements, progress)))

    def scores(
        self, statements: Sequence[Statement], progress: Progress = silent
    ) -> Iterator[np.ndarray]:
        """Yields, for each statement, an array shaped (token, score)."""
        for start in range(0, len(statements), _STATEMENTS_AT_ONCE):
            progress(steps.DRAFTING, start / len(statements))
            described = marker_features(
                statements[start : start + _STATEMENTS_AT_ONCE], self.language
            )
            for features in described.by_text():
                yield summed_weights(self.weights, self.rows[features])


def _fit_weights(rows: Sequence[np.ndarray], examples: Sequence[Example]) -> np.ndarray:
    targets = [example.targets() for example in examples]
    lengths = list(map(len, targets))
    random = np.random.default_rng(0)
    weights = np.zeros((BUCKETS, SCORES), dtype=np.float32)
    history = np.ones(BUCKETS, dtype=np.float32)
    for _ in range(_PASSES):
        for group in batches_by_length(lengths, _TOKENS_A_STEP, random):
            features = padded([rows[at] for at in group])
            # Hiding some templates from each step keeps the model from leaning on single words.
            features = features[..., random.random(features.shape[-1]) > _DROPPED_SHARE]
            scores = summed_weights(weights, features) / (1 - _DROPPED_SHARE)
            right = padded([targets[at] for at in group])
            slope = marks_gradient(scores, right, [lengths[at] for at in group])
            adagrad(weights, history, features, slope, _RATE)
    return weights
