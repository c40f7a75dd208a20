"""The marker that learns on top of the frozen encoder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, linear

from extraction import steps
from extraction.marking.marks import SCORES, Example, Marks, gradient, read_scores
from extraction.marking.statements import Role, Statement
from extraction.progress import Progress, part, silent
from extraction.taggers.arrays import pack
from extraction.taggers.head import both_ways, dropout
from extraction.taggers.lattice import batches, padded
from extraction.taggers.vectors import Encoder, as_tensor, device

_WIDTH = 192
_MEMORY = 96
_CONTEXT_WIDTH = 24
_PASSES = 8
_GAIN = 0.3  # The spread of each input after standardising. A larger one learns more slowly.
_HIDDEN_SHARE = 0.25
_RATE = 4e-3
_TOKENS_A_STEP = 512
_LATER_SENTENCES = 3
_LONG = 7  # Lengths go by powers of two, up to this one.
_CONTEXTS = 5
_SHAPES = len(Role) + _LATER_SENTENCES + 1 + _LONG + 1


@dataclass(frozen=True, eq=False)
class EncoderMarker:
    """The mean of a few networks, each fitted on another part of the corpus."""

    name: ClassVar[str] = "encoder"
    encoder: Encoder
    networks: Sequence["Network"]

    @classmethod
    def load(cls, encoder: Encoder, arrays: Mapping[str, np.ndarray]) -> Self | None:
        """None if the networks were fitted on another encoder."""
        if arrays["encoder"].item() != encoder.identity:
            return None
        networks = [Network(encoder.width) for _ in arrays["centre"]]
        for number, network in enumerate(networks):
            state = {name: torch.from_numpy(arrays[name][number]) for name in network.state_dict()}
            network.load_state_dict(state)
        return cls(encoder, [network.to(device()) for network in networks])

    def save(self) -> bytes:
        states = [network.state_dict() for network in self.networks]
        arrays = {"encoder": np.array(self.encoder.identity)}
        for name in states[0]:
            arrays[name] = torch.stack([state[name] for state in states]).half().cpu().numpy()
        return pack(arrays, compressed=True)

    @torch.inference_mode()
    def mark(self, statements: Sequence[Statement], progress: Progress = silent) -> list[Marks]:
        inputs = inputs_of(statements, self.encoder, part(progress, 0, 0.9))
        vectors = [each.vectors for each in inputs]
        scores: dict[int, np.ndarray] = {}
        groups = batches([len(own) for own in vectors], 2048)
        for group in steps.reporting(groups, part(progress, 0.9, 1), steps.DRAFTING):
            batch = [inputs[at] for at in group]
            mean = torch.stack([network(batch) for network in self.networks]).mean(dim=0)
            for at, own in zip(group, mean.cpu().numpy(), strict=True):
                scores[at] = own[: len(vectors[at])]
        return read_scores(statements, [scores[at] for at in range(len(inputs))], vectors)


class Inputs(NamedTuple):
    """What the network reads of one statement."""

    vectors: np.ndarray
    context: np.ndarray
    """The mean vector of each text of `_context_of`."""
    shape: tuple[int, int, int]
    """Its role, its order and its length, as numbers of `Network.shapes`."""


def _context_of(statement: Statement, before: Statement | None) -> list[str]:
    """Its label, its three nearest headings, and the statement before it."""
    headings = ("", "", "", *statement.headings)[-3:]
    return [statement.label, *headings, before.text if before else ""]


def inputs_of(
    statements: Sequence[Statement], encoder: Encoder, progress: Progress = silent
) -> list[Inputs]:
    """Encodes each distinct statement, label and heading once."""
    contexts = list(map(_context_of, statements, [None, *statements]))
    texts = dict.fromkeys(statement.text for statement in statements)
    texts.update((text, None) for context in contexts for text in context)
    vectors = dict(zip(texts, encoder.encode(list(texts), progress), strict=True))
    means = {text: _mean(own) for text, own in vectors.items()}
    inputs = []
    for statement, context in zip(statements, contexts, strict=True):
        own = vectors[statement.text]
        order = len(Role) + min(statement.order, _LATER_SENTENCES)
        length = _SHAPES - 1 - min(len(own).bit_length(), _LONG)
        context_means = np.stack([means[text] for text in context])
        inputs.append(Inputs(own, context_means, (statement.role, order, length)))
    return inputs


def _mean(vectors: np.ndarray) -> np.ndarray:
    return (vectors.sum(axis=0) // max(1, len(vectors))).astype(np.int8)


class Network(nn.Module):
    """Adds a statement's context to each of its tokens, then reads them with an LSTM each way."""

    centre: Tensor
    scale: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, _WIDTH)
        self.summarise = nn.Linear(width, _CONTEXT_WIDTH)
        self.spread = nn.Linear(_CONTEXTS * _CONTEXT_WIDTH, _WIDTH)
        self.shapes = nn.Embedding(_SHAPES, _WIDTH)
        nn.init.normal_(self.shapes.weight, std=0.05)
        self.onward = nn.LSTM(_WIDTH, _MEMORY, batch_first=True)
        self.back = nn.LSTM(_WIDTH, _MEMORY, batch_first=True)
        self.score = nn.Linear(2 * _MEMORY + _WIDTH, SCORES)
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))

    def forward(
        self, inputs: Sequence[Inputs], random: np.random.Generator | None = None
    ) -> Tensor:
        """`random` turns dropout on."""
        tokens = self._projected(self.project, [each.vectors for each in inputs], random)
        context = torch.tanh(
            self._projected(self.summarise, [each.context for each in inputs], random)
        )
        shapes = self.shapes(torch.tensor([each.shape for each in inputs], device=device()))
        if random is not None:
            # Readers do not always find a document's structure, so the network must do without.
            context = context * _kept(context.shape[:2], random)
            shapes = shapes * _kept(shapes.shape[:2], random)
        setting = self.spread(context.flatten(1)) + shapes.sum(dim=1)
        tokens = dropout(gelu(tokens + setting[:, None]), random)
        lengths = [len(each.vectors) for each in inputs]
        states = dropout(both_ways(self.onward, self.back, tokens, lengths), random)
        return self.score(torch.cat([states, tokens], dim=2))

    def _projected(
        self, layer: nn.Linear, rows: Sequence[np.ndarray], random: np.random.Generator | None
    ) -> Tensor:
        vectors = as_tensor(rows)
        vectors = vectors.sub_(self.centre.to(vectors.dtype)).mul_(self.scale.to(vectors.dtype))
        vectors = dropout(vectors, random)
        return linear(vectors, layer.weight.to(vectors.dtype)).float() + layer.bias


def _kept(shape: torch.Size, random: np.random.Generator) -> Tensor:
    return torch.from_numpy(random.random((*shape, 1)) > _HIDDEN_SHARE).to(device())


def fit_network(examples: Sequence[Example], encoder: Encoder, seed: int = 0) -> Network:
    """Trains a new network. The encoder stays as it is."""
    inputs = inputs_of([example.statement for example in examples], encoder)
    targets = [example.targets() for example in examples]
    lengths = [len(own) for own in targets]
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    network = Network(encoder.width).to(device())
    sample = as_tensor([np.concatenate([each.vectors for each in inputs[::10]])])[0].float()
    network.centre = sample.mean(dim=0)
    network.scale = _GAIN / sample.std(dim=0).clip(min=0.1)
    groups = [group for _ in range(_PASSES) for group in batches(lengths, _TOKENS_A_STEP, random)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, len(groups), pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for group in groups:
        scores = network([inputs[at] for at in group], random)
        own_targets = padded([targets[at] for at in group])
        slope = gradient(scores.detach().cpu().numpy(), own_targets, [lengths[at] for at in group])
        scores.backward(torch.from_numpy(slope / _TOKENS_A_STEP).to(device()))
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    return network
