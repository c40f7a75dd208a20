"""A frozen pretrained encoder with a small head on top.

Only the head learns, so a retrain takes seconds.
"""

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
import torch

from extraction import steps
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.progress import Progress, part, silent
from extraction.records import Record, Suggestion
from extraction.taggers import Setup
from extraction.taggers.arrays import pack, unpack
from extraction.taggers.encoders import encoder_source, require_encoder
from extraction.taggers.head import Head
from extraction.taggers.lattice import Lattice, batches, padded, tag_numbers
from extraction.taggers.vectors import Encoder, as_tensor, device, open_encoder
from extraction.text import tokenize

_FIRST_PASSES, _FIRST_RATE = 8, 3e-3
_LATER_PASSES, _LATER_RATE = 4, 1.2e-3
_TOKENS_A_STEP = 512
_STEPS_A_PASS = (
    20  # With little text the batches shrink, or there would be too few steps to learn anything.
)
_TEXTS_AT_ONCE = 1000


@dataclass(frozen=True, eq=False)
class EncoderTagger:
    name: ClassVar[str] = "encoder"
    setup: Setup
    head: Head | None = None

    @property
    def encoder(self) -> Encoder:
        return open_encoder(require_encoder(self.setup.language), self.setup.language)

    def fit(
        self, records: Sequence[Record], progress: Progress = silent, effort: float = 1.0
    ) -> Self:
        vectors = self.encoder.encode([record.text for record in records], part(progress, 0, 0.5))
        tags = [tag_numbers(tokenize(record.text), record.spans) for record in records]
        if self.head:
            # Moving the copy lays the LSTMs' weights out again as cuDNN needs them.
            head, passes, rate = (
                copy.deepcopy(self.head).to(device()),
                _LATER_PASSES,
                _LATER_RATE * effort**0.5,
            )
        else:
            head, passes, rate = self._new_head(), _FIRST_PASSES, _FIRST_RATE
        with _one_thread():
            _train(
                head, vectors, tags, max(1, round(passes * effort)), rate, part(progress, 0.5, 1)
            )
        return replace(self, head=head)

    @torch.inference_mode()
    def predict(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        assert self.head
        found: list[list[Suggestion]] = [[] for _ in texts]
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            some = texts[start : start + _TEXTS_AT_ONCE]
            share = part(
                steps.named(progress, steps.EXTRACTING),
                start / len(texts),
                (start + len(some)) / len(texts),
            )
            vectors = self.encoder.encode(some, part(share, 0, 0.9))
            groups = batches([len(own) for own in vectors], 2048)
            for group in steps.reporting(groups, part(share, 0.9, 1), steps.EXTRACTING):
                batch, lengths = (
                    as_tensor([vectors[at] for at in group]),
                    [len(vectors[at]) for at in group],
                )
                scores = self.head(batch, lengths)
                lattice = Lattice(scores.cpu().numpy(), lengths)
                for at, candidates in zip(
                    group, lattice.candidates([tokenize(some[at]) for at in group]), strict=True
                ):
                    found[start + at] = candidates
        return found

    def save(self) -> dict[str, bytes]:
        assert self.head
        weights = {name: value.cpu().numpy() for name, value in self.head.state_dict().items()}
        return {"encoder.txt": self.encoder.identity.encode(), "head.npz": pack(weights)}

    def load(self, files: Mapping[str, bytes]) -> Self:
        if files["encoder.txt"].decode() != self.encoder.identity:
            message = _(
                "This model was trained with another encoder than %(encoder)s. Train it again."
            )
            raise InputError(message % {"encoder": encoder_source(self.setup.language)})
        head = self._new_head()
        head.load_state_dict(
            {name: torch.from_numpy(value) for name, value in unpack(files["head.npz"]).items()}
        )
        return replace(self, head=head)

    def _new_head(self) -> Head:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(0)
            return Head(self.encoder.width).to(device())


@contextmanager
def _one_thread() -> Iterator[None]:
    """The head's steps are too small to share out: on a busy machine, threads mostly wait."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _train(
    head: Head,
    vectors: Sequence[np.ndarray],
    tags: Sequence[np.ndarray],
    passes: int,
    rate: float,
    progress: Progress,
) -> None:
    lengths, random = [len(own) for own in tags], np.random.default_rng(0)
    size = min(_TOKENS_A_STEP, sum(lengths) // _STEPS_A_PASS + 1)
    groups = [group for _ in range(passes) for group in batches(lengths, size, random)]
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.05, fused=True)
    for done, group in enumerate(groups):
        progress(steps.TRAINING, done / len(groups))
        warming, cooling = (
            (done + 1) / (0.1 * len(groups)),
            (len(groups) - done) / (0.9 * len(groups)),
        )
        optimiser.param_groups[0]["lr"] = rate * min(1, warming, cooling)
        own_lengths = [lengths[at] for at in group]
        scores = head(as_tensor([vectors[at] for at in group]), own_lengths, random)
        gradient = Lattice(scores.detach().cpu().numpy(), own_lengths).gradient(
            padded([tags[at] for at in group])
        )
        scores.backward(torch.from_numpy(gradient / size).to(device()))
        optimiser.step()
        optimiser.zero_grad()
