"""The marker that learns on top of the frozen encoder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from extraction import steps
from extraction.marking.marks import SCORES, Example, Marks, gradient, read_scores
from extraction.marking.statements import Role, Statement
from extraction.progress import Progress, part, silent
from extraction.taggers.arrays import pack
from extraction.taggers.lattice import batches, padded
from extraction.taggers.layers import Pass, Weights, gelu, new_linear
from extraction.taggers.lstm import both_ways, new_lstms
from extraction.taggers.optimiser import Optimiser
from extraction.taggers.threads import in_threads, unsplit_matrices
from extraction.taggers.vectors import Encoder, as_floats

_WIDTH = 192
_MEMORY = 96
_CONTEXT_WIDTH = 24
_PASSES = 8
_GAIN = 0.3  # The spread of each input after standardising. A larger one learns more slowly.
_HIDDEN_SHARE = 0.25
_RATE = 4e-3
_TOKENS_A_STEP = 512
_TOKENS_AT_ONCE = 1024
_LATER_SENTENCES = 3
_LONG = 7  # Lengths go by powers of two, up to this one.
_CONTEXTS = 5
_SHAPES = len(Role) + _LATER_SENTENCES + 1 + _LONG + 1


@dataclass(frozen=True, eq=False)
class EncoderMarker:
    """The mean of a few networks, each fitted on another part of the corpus."""

    name: ClassVar[str] = "encoder"
    encoder: Encoder
    networks: Sequence[Weights]

    @classmethod
    def load(cls, encoder: Encoder, arrays: Mapping[str, np.ndarray]) -> Self | None:
        """None if the networks were fitted on another encoder."""
        if arrays["encoder"].item() != encoder.identity:
            return None
        stacked = {
            name: own.astype(np.float32) for name, own in arrays.items() if name != "encoder"
        }
        networks = []
        for number in range(len(stacked["centre"])):
            networks.append({name: own[number] for name, own in stacked.items()})
        return cls(encoder, networks)

    def save(self) -> bytes:
        arrays = {"encoder": np.array(self.encoder.identity)}
        for name in self.networks[0]:
            arrays[name] = np.stack([each[name] for each in self.networks]).astype(np.float16)
        return pack(arrays, compressed=True)

    def mark(self, statements: Sequence[Statement], progress: Progress = silent) -> list[Marks]:
        inputs = inputs_of(statements, self.encoder, part(progress, 0, 0.9))
        vectors = [each.vectors for each in inputs]

        def read(group: list[int]) -> dict[int, np.ndarray]:
            batch = [inputs[at] for at in group]
            mean = np.mean([mark_scores(Pass(each), batch)[0] for each in self.networks], axis=0)
            return {at: own[: len(vectors[at])] for at, own in zip(group, mean, strict=True)}

        groups = batches([len(own) for own in vectors], _TOKENS_AT_ONCE)
        scores = in_threads(read, groups, part(progress, 0.9, 1), steps.DRAFTING)
        return read_scores(statements, [scores[at] for at in range(len(inputs))], vectors)


class Inputs(NamedTuple):
    """What the network reads of one statement."""

    vectors: np.ndarray
    context: np.ndarray
    """The mean vector of each text of `_context_of`."""
    shape: tuple[int, int, int]
    """Its role, its order and its length, as rows of the weights `shapes.weight`."""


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


def new_network(sample: np.ndarray, random: np.random.Generator) -> Weights:
    """Gives first weights, which standardise vectors like those of the sample."""
    floats = as_floats([sample])[0]
    width = floats.shape[1]
    return {
        "centre": floats.mean(axis=0),
        "scale": _GAIN / floats.std(axis=0).clip(min=0.1),
        **new_linear("project", width, _WIDTH, random),
        **new_linear("summarise", width, _CONTEXT_WIDTH, random),
        **new_linear("spread", _CONTEXTS * _CONTEXT_WIDTH, _WIDTH, random),
        "shapes.weight": random.normal(0, 0.05, (_SHAPES, _WIDTH)).astype(np.float32),
        **new_lstms(_WIDTH, _MEMORY, random),
        **new_linear("score", 2 * _MEMORY + _WIDTH, SCORES, random),
    }


def mark_scores(
    run: Pass, inputs: Sequence[Inputs]
) -> tuple[np.ndarray, Callable[[np.ndarray], None]]:
    """Adds a statement's setting to each of its tokens, then reads them with an LSTM each way.

    Gives a padded batch of scores, and a function that takes their gradient back.
    """
    vectors = [each.vectors for each in inputs]
    tokens, learn_projection = run.first_linear("project", _standardised(run, vectors))
    setting, learn_setting = _setting(run, inputs)
    tokens, through_gelu = gelu(tokens + setting[:, None])
    tokens, through_token_dropout = run.dropout(tokens)
    states, through_lstms = both_ways(run, tokens, [len(own) for own in vectors])
    states, through_state_dropout = run.dropout(states)
    scores, through_scoring = run.linear("score", np.concatenate([states, tokens], axis=2))

    def backward(slope: np.ndarray) -> None:
        at_states, at_tokens = np.split(through_scoring(slope), [2 * _MEMORY], axis=2)
        at_tokens = at_tokens + through_lstms(through_state_dropout(at_states))
        at_sums = through_gelu(through_token_dropout(at_tokens))
        learn_projection(at_sums)
        learn_setting(at_sums.sum(axis=1))

    return scores, backward


def _setting(
    run: Pass, inputs: Sequence[Inputs]
) -> tuple[np.ndarray, Callable[[np.ndarray], None]]:
    """Gives one vector for each statement's context and shape."""
    contexts = _standardised(run, [each.context for each in inputs])
    summaries, learn_summary = run.first_linear("summarise", contexts)
    summaries = np.tanh(summaries)
    shown = _shown(run, summaries)
    spread, through_spread = run.linear("spread", (summaries * shown).reshape(len(inputs), -1))
    shapes = np.eye(_SHAPES, dtype=np.float32)[np.array([each.shape for each in inputs])]
    shapes = (shapes * _shown(run, shapes)).sum(axis=1)

    def backward(slope: np.ndarray) -> None:
        run.gradients["shapes.weight"] = shapes.T @ slope
        at_summaries = through_spread(slope).reshape(summaries.shape) * shown
        learn_summary(at_summaries * (1 - summaries * summaries))

    return spread + shapes @ run.weights["shapes.weight"], backward


def _standardised(run: Pass, vectors: Sequence[np.ndarray]) -> np.ndarray:
    floats = as_floats(vectors)
    floats -= run.weights["centre"]
    floats *= run.weights["scale"]
    return run.dropout(floats)[0]


def _shown(run: Pass, parts: np.ndarray) -> np.ndarray | bool:
    """Says which parts of each statement's setting the network sees.

    Readers do not always find a document's structure, so in training it must do without some.
    """
    if run.random is None:
        return True
    return run.random.random((*parts.shape[:2], 1)) > _HIDDEN_SHARE


def fit_network(examples: Sequence[Example], encoder: Encoder, seed: int = 0) -> Weights:
    """Trains a new network. The encoder stays as it is."""
    inputs = inputs_of([example.statement for example in examples], encoder)
    targets = [example.targets() for example in examples]
    lengths = [len(own) for own in targets]
    random = np.random.default_rng(seed)
    network = new_network(np.concatenate([each.vectors for each in inputs[::10]]), random)
    groups = [group for _ in range(_PASSES) for group in batches(lengths, _TOKENS_A_STEP, random)]
    optimiser = Optimiser(network, _RATE, len(groups))
    with unsplit_matrices():
        for group in groups:
            run = Pass(network, random)
            scores, backward = mark_scores(run, [inputs[at] for at in group])
            own_targets = padded([targets[at] for at in group])
            slope = gradient(scores, own_targets, [lengths[at] for at in group])
            backward(slope / _TOKENS_A_STEP)
            optimiser.step(run.gradients)
    return network
