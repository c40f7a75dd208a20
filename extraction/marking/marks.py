"""What a marker finds in a statement, and how its scores are read and learned.

For each token a marker gives BIOES scores in three layers (action, object, name of a file), and
then a score for each kind of transaction.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from extraction.marking.statements import Statement
from extraction.records import Span, Suggestion
from extraction.taggers.lattice import Lattice, batches, padded, tag_numbers
from extraction.text import tokenize
from extraction.text.matching import without_overlaps
from extraction.text.tags import TAGS

KINDS = ("EI", "EO", "EQ", "CRUD")
"""CRUD is a bare "manage", which stands for adding, changing, deleting and querying."""
LAYERS = [slice(layer * len(TAGS), (layer + 1) * len(TAGS)) for layer in range(3)]
KIND_SCORES = slice(LAYERS[-1].stop, LAYERS[-1].stop + len(KINDS))
SCORES = KIND_SCORES.stop
_NO_KIND = -1
_TOKENS_AT_ONCE = 8192


class MarkedAction(NamedTuple):
    span: Span
    kind: str
    transactions: tuple[int, ...]
    """The numbers of the transactions that it asks for, within its document."""


@dataclass(frozen=True, slots=True)
class Example:
    """A statement with its right marks."""

    statement: Statement
    actions: tuple[MarkedAction, ...] = ()
    objects: tuple[Span, ...] = ()
    files: tuple[Span, ...] = ()
    data_functions: tuple[Span, ...] = ()

    def targets(self) -> np.ndarray:
        """For each token, its tag in each layer and then its kind."""
        tokens = tokenize(self.statement.text)
        action_spans = [action.span for action in self.actions]
        tags = [tag_numbers(tokens, spans) for spans in (action_spans, self.objects, self.files)]
        kinds = np.full(len(tokens), _NO_KIND)
        for action in self.actions:
            kinds[[token.overlaps(action.span) for token in tokens]] = KINDS.index(action.kind)
        return np.column_stack([*tags, kinds])


@dataclass(frozen=True, slots=True)
class Marks:
    """The candidates in one statement, with their chances. They may overlap."""

    actions: list[Suggestion]
    objects: list[Suggestion]
    files: list[Suggestion]
    token_starts: list[int]
    kind_scores: np.ndarray
    vectors: np.ndarray | None
    """The encoder's vector for each token, where there is an encoder."""

    def kinds(self, span: Span) -> np.ndarray:
        """The chance of each of `KINDS` for the action at the span."""
        return _softmax(self.kind_scores[self._tokens(span)].mean(axis=0))

    def meaning(self, span: Span) -> np.ndarray | None:
        """A unit vector that is near those of words that mean much the same."""
        if self.vectors is None:
            return None
        total = self.vectors[self._tokens(span)].sum(axis=0, dtype=np.float32)
        return total / max(1.0, float(np.linalg.norm(total)))

    def _tokens(self, span: Span) -> slice:
        first = max(0, bisect_right(self.token_starts, span.start) - 1)
        return slice(first, max(first + 1, bisect_left(self.token_starts, span.end)))


def likeliest(candidates: Sequence[Suggestion], least: float) -> list[Suggestion]:
    """The best cut of each thing that was marked, with the summed chance of all its cuts."""
    if len(candidates) < 2:
        return [each for each in candidates if each.confidence >= least]
    chosen = []
    for best in without_overlaps(sorted(candidates, key=lambda each: -each.confidence)):
        cuts = [each for each in candidates if each.start < best.end and best.start < each.end]
        chance = sum(each.confidence for each in cuts)
        if chance >= least:
            chosen.append(best._replace(confidence=min(1.0, chance)))
    return chosen


def read_scores(
    statements: Sequence[Statement],
    scores: Sequence[np.ndarray],
    vectors: Sequence[np.ndarray] | None = None,
) -> list[Marks]:
    """Turns each statement's scores, shaped (token, score), into its marks."""
    marks: dict[int, Marks] = {}
    for group in batches([len(own) for own in scores], _TOKENS_AT_ONCE):
        tokens = [tokenize(statements[at].text) for at in group]
        batch = padded([scores[at] for at in group])
        lengths = [len(own) for own in tokens]
        layers = [Lattice(batch[..., layer], lengths).candidates(tokens) for layer in LAYERS]
        for at, own, actions, objects, files in zip(group, tokens, *layers, strict=True):
            starts = [start for start, _ in own]
            kind_scores = scores[at][:, KIND_SCORES]
            own_vectors = vectors[at] if vectors else None
            marks[at] = Marks(actions, objects, files, starts, kind_scores, own_vectors)
    return [marks[at] for at in range(len(statements))]


def gradient(scores: np.ndarray, targets: np.ndarray, lengths: Sequence[int]) -> np.ndarray:
    """Of the negative log-likelihood of a padded batch of targets, with respect to the scores."""
    parts = []
    for column, layer in enumerate(LAYERS):
        lattice = Lattice(scores[..., layer], lengths)
        parts.append(lattice.gradient(targets[..., column]))
    kinds = targets[..., -1]
    has_kind = lattice.real & (kinds != _NO_KIND)
    errors = _softmax(scores[..., KIND_SCORES]) - np.eye(len(KINDS), dtype=np.float32)[kinds]
    return np.concatenate([*parts, errors * has_kind[..., None]], axis=2)


def _softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)
