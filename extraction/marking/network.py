"""The marker that learns on top of the frozen encoder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, NamedTuple, Self

import numpy as np

from extraction import steps
from extraction.marking.marks import SCORES, Example, Marks, marks_gradient, read_scores
from extraction.marking.statements import Statement, StatementRole
from extraction.progress import Progress, part, silent
from extraction.taggers.arrays import pack
from extraction.taggers.lattice import batches_by_length, padded, shuffled_passes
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
_LEAST_DEVIATION = 0.1
_SAMPLE_ONE_IN = 10  # Of the statements, to find how to standardise.
_HIDDEN_SHARE = 0.25
_RATE = 4e-3
_TOKENS_A_STEP = 512
_TOKENS_AT_ONCE = 1024
_LATER_SENTENCES = 3
_LONG = 7  # Lengths go by powers of two, up to this one.
_HEADINGS = 3
_CONTEXTS = _HEADINGS + 2  # With the label and the statement before.
_SHAPES = len(StatementRole) + _LATER_SENTENCES + 1 + _LONG + 1


@dataclass(frozen=True, eq=False)
class EncoderMarker:
    """The mean of a few networks, each fitted on another part of the corpus."""

    name: ClassVar[str] = "encoder"
    encoder: Encoder
    networks: Sequence[Weights]

    @classmethod
    def load(cls, encoder: Encoder, arrays: Mapping[str, np.ndarray]) -> Self | None:
        """Reads what `save` stored, or gives None if it was fitted on another encoder."""
        if arrays["encoder"].item() != encoder.identity:
            return None
        # Each array holds that weight of all the networks.
        stacked = {name: arrays[name].astype(np.float32) for name in arrays if name != "encoder"}
        networks = []
        for number in range(len(stacked["centre"])):
            networks.append({name: weights[number] for name, weights in stacked.items()})
        return cls(encoder, networks)

    def save(self) -> bytes:
        arrays = {"encoder": np.array(self.encoder.identity)}
        for name in self.networks[0]:
            arrays[name] = np.stack([network[name] for network in self.networks]).astype(np.float16)
        return pack(arrays, compressed=True)

    def mark(self, statements: Sequence[Statement], progress: Progress = silent) -> list[Marks]:
        inputs = inputs_of(statements, self.encoder, part(progress, 0, 0.9))
        vectors = [statement.vectors for statement in inputs]
        lengths = list(map(len, vectors))

        def score(group: list[int]) -> dict[int, np.ndarray]:
            batch = self._mean_scores([inputs[at] for at in group])
            return {at: batch[row, : lengths[at]] for row, at in enumerate(group)}

        groups = batches_by_length(lengths, _TOKENS_AT_ONCE)
        scores = in_threads(score, groups, part(progress, 0.9, 1), steps.DRAFTING)
        return read_scores(statements, [scores[at] for at in range(len(inputs))], vectors)

    def _mean_scores(self, inputs: Sequence["NetworkInputs"]) -> np.ndarray:
        by_network = []
        for network in self.networks:
            scores, _backward = mark_scores(Pass(network), inputs)
            by_network.append(scores)
        return np.mean(by_network, axis=0)


class NetworkInputs(NamedTuple):
    """What the network reads of one statement."""

    vectors: np.ndarray
    context: np.ndarray
    """The mean vector of each text of `_context_of`."""
    shape: tuple[int, int, int]
    """Its role, its order and its length, as rows of the weights `shapes.weight`."""


def _context_of(statement: Statement, before: Statement | None) -> list[str]:
    """Gives its label, its nearest headings, and the statement before it."""
    headings = ([""] * _HEADINGS + list(statement.headings))[-_HEADINGS:]
    return [statement.label, *headings, before.text if before else ""]


def inputs_of(
    statements: Sequence[Statement], encoder: Encoder, progress: Progress = silent
) -> list[NetworkInputs]:
    """Gives what the network reads. Each distinct statement, label and heading is encoded once."""
    contexts = list(map(_context_of, statements, [None, *statements]))
    texts = [statement.text for statement in statements]
    distinct = list(dict.fromkeys(chain(texts, *contexts)))
    vectors_of = dict(zip(distinct, encoder.encode(distinct, progress), strict=True))
    means = {text: _mean(vectors) for text, vectors in vectors_of.items()}
    inputs = []
    for statement, context in zip(statements, contexts, strict=True):
        vectors = vectors_of[statement.text]
        context_means = np.stack([means[text] for text in context])
        inputs.append(NetworkInputs(vectors, context_means, _shape_of(statement, len(vectors))))
    return inputs


def _shape_of(statement: Statement, tokens: int) -> tuple[int, int, int]:
    """Gives three rows of `shapes.weight`. Roles come first, then orders, and lengths backwards."""
    order = len(StatementRole) + min(statement.order, _LATER_SENTENCES)
    length = _SHAPES - 1 - min(tokens.bit_length(), _LONG)
    return statement.role, order, length


def _mean(vectors: np.ndarray) -> np.ndarray:
    return (vectors.sum(axis=0) // max(1, len(vectors))).astype(np.int8)


def new_network(sample: np.ndarray, random: np.random.Generator) -> Weights:
    """Gives first weights, which standardise vectors like those of the sample."""
    floats = as_floats([sample])[0]
    width = floats.shape[1]
    return {
        "centre": floats.mean(axis=0),
        "scale": _GAIN / floats.std(axis=0).clip(min=_LEAST_DEVIATION),
        **new_linear("project", width, _WIDTH, random),
        **new_linear("summarise", width, _CONTEXT_WIDTH, random),
        **new_linear("spread", _CONTEXTS * _CONTEXT_WIDTH, _WIDTH, random),
        "shapes.weight": random.normal(0, 0.05, (_SHAPES, _WIDTH)).astype(np.float32),
        **new_lstms(_WIDTH, _MEMORY, random),
        **new_linear("score", 2 * _MEMORY + _WIDTH, SCORES, random),
    }


def mark_scores(
    run: Pass, inputs: Sequence[NetworkInputs]
) -> tuple[np.ndarray, Callable[[np.ndarray], None]]:
    """Adds a statement's setting to each of its tokens, then reads them with an LSTM each way.

    Gives a padded batch of scores, and a function that takes their gradient back.
    """
    vectors = [statement.vectors for statement in inputs]
    tokens, learn_projection = run.first_linear("project", _standardised(run, vectors))
    setting, learn_setting = _setting(run, inputs)
    tokens, through_gelu = gelu(tokens + setting[:, None])
    tokens, through_token_dropout = run.dropout(tokens)
    states, through_lstms = both_ways(run, tokens, list(map(len, vectors)))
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
    run: Pass, inputs: Sequence[NetworkInputs]
) -> tuple[np.ndarray, Callable[[np.ndarray], None]]:
    """Gives one vector for each statement's context and shape."""
    contexts = _standardised(run, [statement.context for statement in inputs])
    summaries, learn_summary = run.first_linear("summarise", contexts)
    summaries = np.tanh(summaries)
    shown = _shown(run, summaries)
    spread, through_spread = run.linear("spread", (summaries * shown).reshape(len(inputs), -1))
    shape_numbers = np.array([statement.shape for statement in inputs])
    shapes = np.eye(_SHAPES, dtype=np.float32)[shape_numbers]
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
    lengths = list(map(len, targets))
    random = np.random.default_rng(seed)
    sample = np.concatenate([statement.vectors for statement in inputs[::_SAMPLE_ONE_IN]])
    network = new_network(sample, random)
    groups = shuffled_passes(lengths, _TOKENS_A_STEP, _PASSES, random)
    optimiser = Optimiser(network, _RATE, len(groups))
    with unsplit_matrices():
        for group in groups:
            run = Pass(network, random)
            scores, backward = mark_scores(run, [inputs[at] for at in group])
            right = padded([targets[at] for at in group])
            slope = marks_gradient(scores, right, [lengths[at] for at in group])
            backward(slope / _TOKENS_A_STEP)
            optimiser.step(run.gradients)
    return network
