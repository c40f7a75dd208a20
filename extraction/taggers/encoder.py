"""A frozen pretrained encoder with a small head on top.

Only the head learns, so a retrain is quick.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from extraction import steps
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.progress import Progress, part, silent
from extraction.records import Record, Suggestion
from extraction.taggers import Setup
from extraction.taggers.arrays import pack, unpack
from extraction.taggers.encoders import encoder_source, require_encoder
from extraction.taggers.head import new_head, tag_scores
from extraction.taggers.lattice import (
    Lattice,
    batches_by_length,
    padded,
    shuffled_passes,
    tag_numbers,
)
from extraction.taggers.layers import Pass, Weights
from extraction.taggers.optimiser import Optimiser
from extraction.taggers.threads import in_threads, unsplit_matrices
from extraction.taggers.vectors import Encoder, open_encoder
from extraction.text import tokenize

_FIRST_PASSES = 8
_FIRST_RATE = 3e-3
_LATER_PASSES = 4
_LATER_RATE = 1.2e-3
_TOKENS_A_STEP = 512
# With little text the batches shrink, or there would be too few steps to learn anything.
_STEPS_A_PASS = 20
_TOKENS_AT_ONCE = 2048
_TEXTS_AT_ONCE = 1000


@dataclass(frozen=True, eq=False)
class EncoderTagger:
    name: ClassVar[str] = "encoder"
    setup: Setup
    head: Weights | None = None

    @property
    def encoder(self) -> Encoder:
        return open_encoder(require_encoder(self.setup.language), self.setup.language)

    def fit(
        self, records: Sequence[Record], progress: Progress = silent, effort: float = 1.0
    ) -> Self:
        vectors = self.encoder.encode([record.text for record in records], part(progress, 0, 0.5))
        tags = [tag_numbers(tokenize(record.text), record.spans) for record in records]
        if self.head:
            head = {name: value.copy() for name, value in self.head.items()}
            passes = _LATER_PASSES
            rate = _LATER_RATE * effort**0.5
        else:
            head = new_head(self.encoder.width)
            passes = _FIRST_PASSES
            rate = _FIRST_RATE
        passes = max(1, round(passes * effort))
        with unsplit_matrices():
            _train(head, vectors, tags, passes, rate, part(progress, 0.5, 1))
        return replace(self, head=head)

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        progress = steps.named(progress, steps.EXTRACTING)
        found = []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            some = texts[start : start + _TEXTS_AT_ONCE]
            share = part(progress, start / len(texts), (start + len(some)) / len(texts))
            found += self._candidates(some, share)
        return found

    def blend(self, origin: Self, share: float) -> Self:
        assert self.head
        assert origin.head
        head = {
            name: (1 - share) * value + share * origin.head[name]
            for name, value in self.head.items()
        }
        return replace(self, head=head)

    def save(self) -> dict[str, bytes]:
        assert self.head
        return {"encoder.txt": self.encoder.identity.encode(), "head.npz": pack(self.head)}

    def load(self, files: Mapping[str, bytes]) -> Self:
        if files["encoder.txt"].decode() != self.encoder.identity:
            message = _(
                "This model was trained with another encoder than %(encoder)s. Train it again."
            )
            raise InputError(message % {"encoder": encoder_source(self.setup.language)})
        return replace(self, head=unpack(files["head.npz"]))

    def _candidates(self, texts: Sequence[str], progress: Progress) -> list[list[Suggestion]]:
        vectors = self.encoder.encode(texts, part(progress, 0, 0.9))

        def read(group: list[int]) -> dict[int, list[Suggestion]]:
            assert self.head
            scores, _backward = tag_scores(Pass(self.head), [vectors[at] for at in group])
            lattice = Lattice(scores, [len(vectors[at]) for at in group])
            candidates = lattice.candidates([tokenize(texts[at]) for at in group])
            return dict(zip(group, candidates, strict=True))

        groups = batches_by_length(list(map(len, vectors)), _TOKENS_AT_ONCE)
        found = in_threads(read, groups, part(progress, 0.9, 1), steps.EXTRACTING)
        return [found.get(at, []) for at in range(len(texts))]


def _train(
    head: Weights,
    vectors: Sequence[np.ndarray],
    tags: Sequence[np.ndarray],
    passes: int,
    rate: float,
    progress: Progress,
) -> None:
    """Trains the head in place."""
    lengths = list(map(len, tags))
    random = np.random.default_rng(0)
    size = min(_TOKENS_A_STEP, sum(lengths) // _STEPS_A_PASS + 1)
    groups = shuffled_passes(lengths, size, passes, random)
    optimiser = Optimiser(head, rate, len(groups))
    for done, group in enumerate(groups):
        progress(steps.TRAINING, done / len(groups))
        run = Pass(head, random)
        scores, backward = tag_scores(run, [vectors[at] for at in group])
        lattice = Lattice(scores, [lengths[at] for at in group])
        backward(lattice.gradient(padded([tags[at] for at in group])) / size)
        optimiser.step(run.gradients)
