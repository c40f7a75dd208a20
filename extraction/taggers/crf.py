"""Our CRF, for installations without the encoder.

CRFsuite fits the first model. It has no warm start, so later labels move its weights by gradient
steps here. Tagging reads the same weights with NumPy, a batch at a time.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import ClassVar, NamedTuple, Self

import numpy as np
from pycrfsuite import ItemSequence

from extraction import steps
from extraction.parameters import Parameters
from extraction.progress import Progress, part, silent
from extraction.records import Record, Span, Suggestion, all_names
from extraction.taggers import Setup
from extraction.taggers.arrays import pack, unpack
from extraction.taggers.crf_features import BUCKETS, tagger_features
from extraction.taggers.crfsuite import Crf, Instance
from extraction.taggers.lattice import (
    Lattice,
    batches_by_length,
    padded,
    shuffled_passes,
    tag_numbers,
)
from extraction.text import NameMatcher
from extraction.text.tags import TAGS

_FIRST_FIT = Parameters(c1=0, c2=0.5, iterations=25)
_PASSES = 4
_RATE = 0.07
_TOKENS_A_STEP = 512
_TOKENS_AT_ONCE = 8192
_CHARACTERS_AT_ONCE = 50_000
_LEAST_ERROR = 0.01  # A token whose tags' chances are all nearer than this teaches nothing.


class _DescribedText(NamedTuple):
    tokens: list[tuple[int, int]]
    features: np.ndarray


@dataclass(frozen=True, eq=False)
class CrfTagger:
    name: ClassVar[str] = "crf"
    setup: Setup
    weights: np.ndarray | None = None
    transitions: np.ndarray | float = 0.0

    def fit(
        self, records: Sequence[Record], progress: Progress = silent, effort: float = 1.0
    ) -> Self:
        if self.weights is None:
            first = self._first_fit(records, part(progress, 0, 0.8))
            return first.fit(records, part(progress, 0.8, 1), effort)
        rows, tags = self._examples([*records, *swap_names(records)], part(progress, 0, 0.2))
        lengths = [len(row_tags) for row_tags in tags]
        passes = max(1, round(_PASSES * effort))
        groups = shuffled_passes(lengths, _TOKENS_A_STEP, passes, np.random.default_rng(0))
        weights = self.weights.copy()
        history = np.ones(BUCKETS, dtype=np.float32)
        for group in steps.reporting(groups, part(progress, 0.2, 1), steps.TRAINING):
            features = padded([rows[at].features for at in group])
            scores = summed_weights(weights, features)
            lattice = Lattice(scores, [lengths[at] for at in group], self.transitions)
            gradient = lattice.gradient(padded([tags[at] for at in group]))
            adagrad(weights, history, features, gradient, _RATE * effort**0.5)
        return replace(self, weights=weights)

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        assert self.weights is not None
        found: list[list[Suggestion]] = []
        for rows in self._describe(texts, steps.named(progress, steps.EXTRACTING)):
            candidates: dict[int, list[Suggestion]] = {}
            for group in batches_by_length([len(row.tokens) for row in rows], _TOKENS_AT_ONCE):
                tokens = [rows[at].tokens for at in group]
                scores = summed_weights(self.weights, padded([rows[at].features for at in group]))
                lattice = Lattice(scores, list(map(len, tokens)), self.transitions)
                candidates.update(zip(group, lattice.candidates(tokens), strict=True))
            found += [candidates.get(at, []) for at in range(len(rows))]
        return found

    def save(self) -> dict[str, bytes]:
        assert self.weights is not None
        used = np.flatnonzero(self.weights.any(axis=1)).astype(np.int32)
        arrays = {"used": used, "weights": self.weights[used], "moves": np.array(self.transitions)}
        return {"crf.npz": pack(arrays)}

    def load(self, files: Mapping[str, bytes]) -> Self:
        saved = unpack(files["crf.npz"])
        weights = _no_weights()
        weights[saved["used"]] = saved["weights"]
        return replace(self, weights=weights, transitions=saved["moves"])

    @cached_property
    def _business_words(self) -> NameMatcher | None:
        return NameMatcher(self.setup.words) if self.setup.words else None

    def _describe(self, texts: Sequence[str], progress: Progress) -> Iterator[list[_DescribedText]]:
        """Yields the texts' tokens and features, a portion at a time so that memory stays low."""
        portions = np.cumsum([len(text) for text in texts]) // _CHARACTERS_AT_ONCE
        for portion in np.unique(portions):
            first, stop = np.searchsorted(portions, [portion, portion + 1])
            progress(steps.READING, first / len(texts))
            hashed = tagger_features(texts[first:stop], self.setup.language, self._business_words)
            yield list(map(_DescribedText, hashed.tokens, hashed.by_text()))

    def _examples(
        self, records: Sequence[Record], progress: Progress
    ) -> tuple[list[_DescribedText], list[np.ndarray]]:
        """Gives each record's tokens with their features, and their right tags."""
        texts = [record.text for record in records]
        rows = list(chain.from_iterable(self._describe(texts, progress)))
        tags = []
        for row, record in zip(rows, records, strict=True):
            tags.append(tag_numbers(row.tokens, record.spans))
        return rows, tags

    def _first_fit(self, records: Sequence[Record], progress: Progress) -> Self:
        """Fits the first weights with CRFsuite."""
        rows, tags = self._examples(records, part(progress, 0, 0.05))
        reported = steps.reporting(rows, part(progress, 0.05, 0.4), steps.TRAINING)
        instances = map(_as_instance, reported, tags)
        learned = Crf.fit(instances, _FIRST_FIT, part(progress, 0.4, 1)).weights()
        weights = _no_weights()
        transitions = np.zeros((len(TAGS), len(TAGS)))
        for (feature, tag), weight in learned.state_features.items():
            weights[int(feature), TAGS.index(tag)] = weight
        for (before, after), weight in learned.transitions.items():
            transitions[TAGS.index(before), TAGS.index(after)] = weight
        return replace(self, weights=weights, transitions=transitions)


def _as_instance(row: _DescribedText, tags: np.ndarray) -> Instance:
    features = [list(map(str, token)) for token in row.features.tolist()]
    names = [TAGS[tag] for tag in tags]
    # The lattice starts from an O and ends on one, so CRFsuite must learn those moves too.
    return ItemSequence([[], *features, []]), ["O", *names, "O"]


def swap_names(records: Sequence[Record]) -> Iterator[Record]:
    """Yields each record with other names in place of its own, so that contexts are learned too."""
    chooser = random.Random(0)
    names = sorted(set(all_names(records)))
    for record in records:
        text = ""
        spans = []
        copied = 0
        for span in sorted(record.spans or ()):
            text += record.text[copied : span.start]
            name = chooser.choice(names)
            spans.append(Span(len(text), len(text) + len(name)))
            text += name
            copied = span.end
        yield Record(text + record.text[copied:], tuple(spans))


def _no_weights() -> np.ndarray:
    return np.zeros((BUCKETS, len(TAGS)), dtype=np.float32)


def summed_weights(weights: np.ndarray, features: np.ndarray) -> np.ndarray:
    """Gives each token's scores: the sum of its features' rows of weights."""
    return np.ones(features.shape[-1], dtype=np.float32) @ weights.take(features, axis=0)


def adagrad(
    weights: np.ndarray,
    history: np.ndarray,
    features: np.ndarray,
    gradient: np.ndarray,
    rate: float,
) -> None:
    """Takes one AdaGrad step in place, on the weights of the tokens that are tagged wrongly."""
    wrong = np.abs(gradient).max(axis=2) > _LEAST_ERROR
    touched, which = np.unique(features[wrong].ravel(), return_inverse=True)
    by_tag = np.repeat(gradient[wrong], features.shape[-1], axis=0).T
    step = np.stack([np.bincount(which, column, len(touched)) for column in by_tag], axis=1)
    history[touched] += (step * step).sum(axis=1)
    weights[touched] -= rate * step / np.sqrt(history[touched])[:, None]
