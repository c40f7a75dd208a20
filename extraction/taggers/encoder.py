"""A frozen pretrained encoder with small heads on top. Only the heads learn, so a retrain takes seconds."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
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
from extraction.taggers.vectors import Encoder, as_tensor, device
from extraction.text import tokenize

_HEADS = 1
_FIRST_PASSES, _FIRST_RATE, _FIRST_STEPS = 8, 3e-3, 200
_LATER_PASSES, _LATER_RATE = 5, 2e-3
_TOKENS_A_STEP = 512
_TEXTS_AT_ONCE = 1000
_open_encoder = cache(Encoder)


@dataclass(frozen=True, eq=False)
class EncoderTagger:
    name: ClassVar[str] = "encoder"
    setup: Setup
    heads: tuple[Head, ...] = ()

    @property
    def encoder(self) -> Encoder:
        return _open_encoder(require_encoder(self.setup.language), self.setup.language)

    def fit(self, records: Sequence[Record], progress: Progress = silent) -> Self:
        vectors = self.encoder.encode([record.text for record in records], part(progress, 0, 0.5))
        tags = [tag_numbers(tokenize(record.text), record.spans) for record in records]
        heads = [_copy(head) for head in self.heads] or [self._new_head(seed) for seed in range(_HEADS)]
        lengths = [len(own) for own in tags]
        if self.heads:
            passes, rate = _LATER_PASSES, _LATER_RATE
        else:
            passes, rate = max(_FIRST_PASSES, min(60, _FIRST_STEPS * _TOKENS_A_STEP // (sum(lengths) + 1))), _FIRST_RATE
        passes = max(1, round(passes * self.setup.parameters.effort))
        for seed, head in enumerate(heads):
            share = part(part(progress, 0.5, 1), seed / len(heads), (seed + 1) / len(heads))
            _train(head, vectors, tags, passes, rate, np.random.default_rng(seed), share)
        return replace(self, heads=tuple(heads))

    @torch.inference_mode()
    def predict(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        found: list[list[Suggestion]] = [[] for _ in texts]
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            some = texts[start : start + _TEXTS_AT_ONCE]
            share = part(steps.named(progress, steps.EXTRACTING), start / len(texts), (start + len(some)) / len(texts))
            vectors = self.encoder.encode(some, part(share, 0, 0.9))
            groups = batches([len(own) for own in vectors], 2048)
            for group in steps.reporting(groups, part(share, 0.9, 1), steps.EXTRACTING):
                batch, lengths = as_tensor([vectors[at] for at in group]), [len(vectors[at]) for at in group]
                scores = torch.stack([head(batch, lengths) for head in self.heads]).mean(dim=0)
                lattice = Lattice(scores.cpu().numpy(), lengths)
                for at, candidates in zip(group, lattice.candidates([tokenize(some[at]) for at in group]), strict=True):
                    found[start + at] = candidates
        return found

    def save(self) -> dict[str, bytes]:
        files = {"encoder.txt": self.encoder.identity.encode()}
        for at, head in enumerate(self.heads):
            files[f"head-{at}.npz"] = pack({name: value.cpu().numpy() for name, value in head.state_dict().items()})
        return files

    def load(self, files: Mapping[str, bytes]) -> Self:
        if files["encoder.txt"].decode() != self.encoder.identity:
            message = _("This model was trained with another encoder than %(encoder)s. Train it again.")
            raise InputError(message % {"encoder": encoder_source(self.setup.language)})
        heads = []
        for file in sorted(name for name in files if name.startswith("head-")):
            heads.append(self._new_head(0))
            heads[-1].load_state_dict({name: torch.from_numpy(value) for name, value in unpack(files[file]).items()})
        return replace(self, heads=tuple(heads))

    def _new_head(self, seed: int) -> Head:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            return Head(self.encoder.width).to(device())


def _copy(head: Head) -> Head:
    return copy.deepcopy(head).to(device())  # Moving it lays the LSTMs' weights out again as cuDNN needs them.


def _train(
    head: Head,
    vectors: Sequence[np.ndarray],
    tags: Sequence[np.ndarray],
    passes: int,
    rate: float,
    random: np.random.Generator,
    progress: Progress,
) -> None:
    lengths = [len(own) for own in tags]
    groups = [group for _ in range(passes) for group in batches(lengths, _TOKENS_A_STEP, random)]
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.05, fused=True)
    for done, group in enumerate(groups):
        progress(steps.TRAINING, done / len(groups))
        warming, cooling = (done + 1) / (0.1 * len(groups)), (len(groups) - done) / (0.9 * len(groups))
        optimiser.param_groups[0]["lr"] = rate * min(1, warming, cooling)
        own_lengths = [lengths[at] for at in group]
        scores = head(as_tensor([vectors[at] for at in group]), own_lengths, random)
        gradient = Lattice(scores.detach().cpu().numpy(), own_lengths).gradient(padded([tags[at] for at in group]))
        scores.backward(torch.from_numpy(gradient / _TOKENS_A_STEP).to(device()))
        optimiser.step()
        optimiser.zero_grad()
