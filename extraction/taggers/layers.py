"""The parts of the small networks on top of the encoder, in numpy.

A part gives its output and a `Backward`. That takes the loss's gradient at the output, writes the
gradients of the part's weights into `Pass.gradients`, and gives the gradient at the input.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

Weights = dict[str, np.ndarray]
Backward = Callable[[np.ndarray], np.ndarray]

_DROPOUT = 0.3
_MASKS = 1 << 20
_GELU_SLOPE = 0.7978845608  # The square root of 2 / pi.
_GELU_CURVE = 0.044715 * _GELU_SLOPE


@dataclass(frozen=True)
class Pass:
    """One batch's way through a network and, in training, back."""

    weights: Mapping[str, np.ndarray]
    random: np.random.Generator | None = None
    """Turns dropout on."""
    gradients: Weights = field(default_factory=dict)

    def linear(self, name: str, values: np.ndarray) -> tuple[np.ndarray, Backward]:
        output, learn = self.first_linear(name, values)

        def backward(slope: np.ndarray) -> np.ndarray:
            learn(slope)
            return product(slope, self.weights[f"{name}.weight"])

        return output, backward

    def first_linear(
        self, name: str, values: np.ndarray
    ) -> tuple[np.ndarray, Callable[[np.ndarray], None]]:
        """A linear layer that reads the encoder's vectors, and so passes no gradient on."""

        def learn(slope: np.ndarray) -> None:
            self.gradients[f"{name}.weight"] = _flat(slope).T @ _flat(values)
            self.gradients[f"{name}.bias"] = _flat(slope).sum(axis=0)

        output = product(values, self.weights[f"{name}.weight"].T)
        output += self.weights[f"{name}.bias"]
        return output, learn

    def dropout(self, values: np.ndarray) -> tuple[np.ndarray, Backward]:
        """Hides some values at random in training, and does nothing otherwise.

        It slices a mask made in advance, as a fresh one costs more than the rest of a step.
        """
        if self.random is None:
            return values, lambda slope: slope
        masks = _masks()[self.random.integers(_MASKS) :]
        if values.size > len(masks):
            masks = np.resize(masks, values.size)
        mask = masks[: values.size].reshape(values.shape)
        return values * mask, lambda slope: slope * mask


@cache
def _masks() -> np.ndarray:
    kept = np.random.default_rng(0).random(2 * _MASKS) > _DROPOUT
    return (kept / (1 - _DROPOUT)).astype(np.float32)


def gelu(values: np.ndarray) -> tuple[np.ndarray, Backward]:
    """Applies the usual approximation of GELU by tanh."""
    squares = values * values
    gate = 0.5 + 0.5 * np.tanh(values * (_GELU_SLOPE + _GELU_CURVE * squares))
    output = values * gate

    def backward(slope: np.ndarray) -> np.ndarray:
        return slope * (gate + output * (1 - gate) * (2 * _GELU_SLOPE + 6 * _GELU_CURVE * squares))

    return output, backward


def _flat(values: np.ndarray) -> np.ndarray:
    """Gives a batch as one matrix, with a row for each token."""
    return values.reshape(-1, values.shape[-1])


def product(values: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Multiplies a whole batch at once, where `@` would take a text at a time."""
    return (_flat(values) @ matrix).reshape(*values.shape[:-1], -1)


def new_linear(name: str, inputs: int, outputs: int, random: np.random.Generator) -> Weights:
    return {
        f"{name}.weight": uniform((outputs, inputs), inputs, random),
        f"{name}.bias": uniform((outputs,), inputs, random),
    }


def uniform(shape: tuple[int, ...], inputs: int, random: np.random.Generator) -> np.ndarray:
    """Gives first weights, which are smaller the more inputs they sum."""
    return (random.uniform(-1, 1, shape) / np.sqrt(inputs)).astype(np.float32)
