"""A pair of LSTMs, which read a text from each end.

Their weights are named and laid out as PyTorch's are, since saved models hold them so. Inside, both
run as one: arrays are shaped (token, direction, text, width).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extraction.taggers.layers import Backward, Pass, Weights, uniform

_DIRECTIONS = ("onward", "back")
_GATES = 4  # Input, forget, candidate and output.


class _Trace(NamedTuple):
    """What the LSTMs worked out at each token. `cells` and `states` start with a row of zeros."""

    gates: np.ndarray
    cells: np.ndarray
    states: np.ndarray


def new_lstms(width: int, memory: int, random: np.random.Generator) -> Weights:
    shapes = {
        "weight_ih": (_GATES * memory, width),
        "weight_hh": (_GATES * memory, memory),
        "bias_ih": (_GATES * memory,),
        "bias_hh": (_GATES * memory,),
    }
    weights = {}
    for direction in _DIRECTIONS:
        for name, shape in shapes.items():
            weights[f"{direction}.{name}_l0"] = uniform(shape, memory, random)
    return weights


def both_ways(run: Pass, tokens: np.ndarray, lengths: Sequence[int]) -> tuple[np.ndarray, Backward]:
    """Reads a padded batch from each end, and gives both LSTMs' states side by side."""

    def of_both(name: str) -> np.ndarray:
        return np.stack([run.weights[f"{direction}.{name}_l0"] for direction in _DIRECTIONS])

    from_input = of_both("weight_ih")
    from_state = of_both("weight_hh")
    bias = of_both("bias_ih") + of_both("bias_hh")
    turn = _turning(lengths, tokens.shape[1])
    inputs = _in_reading_order(tokens, tokens, turn)
    sums = _product(inputs, from_input.mT)
    sums += bias[:, None]
    trace = _forward(sums, from_state)

    def backward(slope: np.ndarray) -> np.ndarray:
        onward, back = np.split(slope, 2, axis=2)
        at_sums = _backward(_in_reading_order(onward, back, turn), trace, from_state)
        by_direction = _by_direction(at_sums)
        at_bias = by_direction.sum(axis=1)
        gradients = {
            "weight_ih": by_direction.mT @ _by_direction(inputs),
            "weight_hh": by_direction.mT @ _by_direction(trace.states[:-1]),
            "bias_ih": at_bias,
            "bias_hh": at_bias,
        }
        for name, pair in gradients.items():
            for direction, gradient in zip(_DIRECTIONS, pair, strict=True):
                run.gradients[f"{direction}.{name}_l0"] = gradient
        return np.add(*_in_text_order(_product(at_sums, from_input), turn))

    return np.concatenate(_in_text_order(trace.states[1:], turn), axis=2), backward


def _forward(sums: np.ndarray, from_state: np.ndarray) -> _Trace:
    """Turns `sums`, which are what the inputs add to each gate, into the gates."""
    memory = from_state.shape[2]
    cells = np.zeros((len(sums) + 1, *sums.shape[1:3], memory), dtype=sums.dtype)
    states = np.zeros_like(cells)
    # A sigmoid is a tanh at half the scale, so one call serves all four gates.
    scale = np.repeat([0.5, 0.5, 1, 0.5], memory).astype(sums.dtype)
    offset = 1 - scale
    to_gates = np.ascontiguousarray(from_state.mT)
    let_in, keep, candidate, let_out = np.split(sums, _GATES, axis=3)
    for at, gates in enumerate(sums):
        gates += states[at] @ to_gates
        gates *= scale
        np.tanh(gates, out=gates)
        gates *= scale
        gates += offset
        cells[at + 1] = keep[at] * cells[at] + let_in[at] * candidate[at]
        states[at + 1] = let_out[at] * np.tanh(cells[at + 1])
    return _Trace(sums, cells, states)


def _backward(at_states: np.ndarray, trace: _Trace, from_state: np.ndarray) -> np.ndarray:
    """Takes the gradient at the states back to the gates' sums."""
    by_gate = trace.gates.reshape(*at_states.shape[:3], _GATES, -1)
    let_in, keep, candidate, let_out = np.ascontiguousarray(np.moveaxis(by_gate, 3, 0))
    squashed = np.tanh(trace.cells[1:])
    state_by_cell = let_out * (1 - squashed * squashed)
    # How much the cell moves with each of the first three sums, and the state with the last.
    at_sums = np.stack(
        [
            candidate * let_in * (1 - let_in),
            trace.cells[:-1] * keep * (1 - keep),
            let_in * (1 - candidate * candidate),
            squashed * let_out * (1 - let_out),
        ],
        axis=3,
    )
    at_state = np.zeros_like(at_states[0])
    at_cell = np.zeros_like(at_state)
    for at in reversed(range(len(at_states))):
        at_state += at_states[at]
        at_cell += at_state * state_by_cell[at]
        at_sums[at, :, :, :3] *= at_cell[:, :, None]
        at_sums[at, :, :, 3] *= at_state
        at_state = at_sums[at].reshape(trace.gates.shape[1:]) @ from_state
        at_cell *= keep[at]
    return at_sums.reshape(trace.gates.shape)


def _turning(lengths: Sequence[int], width: int) -> tuple[np.ndarray, np.ndarray]:
    """Gives the index that turns each text of a batch round, and leaves its padding at the end."""
    places = np.arange(width)
    ends = np.array(lengths)[:, None]
    return np.arange(len(lengths))[:, None], np.where(places < ends, ends - 1 - places, places)


def _in_reading_order(onward: np.ndarray, back: np.ndarray, turn: tuple) -> np.ndarray:
    return np.stack([onward.swapaxes(0, 1), back[turn].swapaxes(0, 1)]).swapaxes(0, 1)


def _in_text_order(values: np.ndarray, turn: tuple) -> tuple[np.ndarray, np.ndarray]:
    return values[:, 0].swapaxes(0, 1), values[:, 1].swapaxes(0, 1)[turn]


def _by_direction(values: np.ndarray) -> np.ndarray:
    return values.swapaxes(0, 1).reshape(len(_DIRECTIONS), -1, values.shape[3])


def _product(values: np.ndarray, matrices: np.ndarray) -> np.ndarray:
    """Multiplies each direction's values by its own matrix."""
    tokens, directions, texts, _width = values.shape
    return (_by_direction(values) @ matrices).reshape(directions, tokens, texts, -1).swapaxes(0, 1)
