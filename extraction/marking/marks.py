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
from extraction.taggers.lattice import Lattice, batches_by_length, padded, tag_numbers
from extraction.text import fold, tokenize
from extraction.text.matching import surest_without_overlaps
from extraction.text.tags import TAGS
from extraction.text.tokens import token_offsets

KINDS = ("EI", "EO", "EQ", "CRUD")
"""CRUD is a bare "manage", which stands for adding, changing, deleting and querying."""
LAYERS = [slice(layer * len(TAGS), (layer + 1) * len(TAGS)) for layer in range(3)]
"""Which of a token's scores are those of actions, of objects and of files."""
KIND_SCORES = slice(LAYERS[-1].stop, LAYERS[-1].stop + len(KINDS))
SCORES = KIND_SCORES.stop
_NO_KIND = -1
_TOKENS_AT_ONCE = 8192


class MarkedAction(NamedTuple):
    """The words of an `Example` that ask for a transaction."""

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
        """Gives, for each token, its tag in each layer and then its kind."""
        tokens = tokenize(self.statement.text)
        action_spans = [action.span for action in self.actions]
        tags = [tag_numbers(tokens, spans) for spans in (action_spans, self.objects, self.files)]
        kinds = np.full(len(tokens), _NO_KIND)
        for action in self.actions:
            is_in_action = [token.overlaps(action.span) for token in tokens]
            kinds[is_in_action] = KINDS.index(action.kind)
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
        """Gives the chance of each of `KINDS` for the action at the span."""
        return _softmax(self.kind_scores[self._tokens(span)].mean(axis=0))

    def meaning(self, span: Span) -> np.ndarray | None:
        """Gives a unit vector that is near those of words that mean much the same."""
        if self.vectors is None:
            return None
        total = self.vectors[self._tokens(span)].sum(axis=0, dtype=np.float32)
        return total / max(1.0, float(np.linalg.norm(total)))

    def _tokens(self, span: Span) -> slice:
        """Gives the tokens that the span touches, and at least one."""
        first = max(0, bisect_right(self.token_starts, span.start) - 1)
        stop = bisect_left(self.token_starts, span.end)
        return slice(first, max(first + 1, stop))


def likeliest(candidates: Sequence[Suggestion], least: float) -> list[Suggestion]:
    """Gives the best of each set of overlapping candidates, with the summed chance of them all.

    A marker that is sure of a name may still be unsure where it starts and ends.
    """
    if len(candidates) < 2:
        return [found for found in candidates if found.confidence >= least]
    chosen = []
    for best in surest_without_overlaps(candidates):
        cuts = [cut for cut in candidates if cut.start < best.end and best.start < cut.end]
        chance = sum(cut.confidence for cut in cuts)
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
    lengths = list(map(len, scores))
    for group in batches_by_length(lengths, _TOKENS_AT_ONCE):
        tokens = [token_offsets(fold(statements[at].text)) for at in group]
        batch = padded([scores[at] for at in group])
        lattices = [Lattice(batch[..., layer], list(map(len, tokens))) for layer in LAYERS]
        actions, objects, files = (lattice.candidates(tokens) for lattice in lattices)
        for row, at in enumerate(group):
            marks[at] = Marks(
                actions[row],
                objects[row],
                files[row],
                token_starts=[start for start, _end in tokens[row]],
                kind_scores=scores[at][:, KIND_SCORES],
                vectors=vectors[at] if vectors else None,
            )
    return [marks[at] for at in range(len(statements))]


def marks_gradient(scores: np.ndarray, targets: np.ndarray, lengths: Sequence[int]) -> np.ndarray:
    """Gives the gradient, at the scores, of the negative log-likelihood of padded targets."""
    parts = []
    for column, layer in enumerate(LAYERS):
        lattice = Lattice(scores[..., layer], lengths)
        parts.append(lattice.gradient(targets[..., column]))
    kinds = targets[..., -1]
    has_kind = lattice.real & (kinds != _NO_KIND)
    right_kinds = np.eye(len(KINDS), dtype=np.float32)[kinds]
    errors = _softmax(scores[..., KIND_SCORES]) - right_kinds
    return np.concatenate([*parts, errors * has_kind[..., None]], axis=2)


def _softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)
