"""AdamW, with a rate that warms up and then cools to nothing."""

from collections.abc import Mapping

import numpy as np

from extraction.taggers.layers import Weights

_MEAN_DECAY = 0.9
_SQUARE_DECAY = 0.999
_EPSILON = 1e-8
_WARMING_SHARE = 0.1


class Optimiser:
    """Changes `weights` in place, over a run of so many steps."""

    def __init__(
        self, weights: Weights, top_rate: float, steps: int, weight_decay: float = 0.05
    ) -> None:
        self._weights = weights
        self._top_rate = top_rate
        self._steps = steps
        self._weight_decay = weight_decay
        self._done = 0
        self._means = {name: np.zeros_like(value) for name, value in weights.items()}
        self._squares = {name: np.zeros_like(value) for name, value in weights.items()}

    @property
    def rate(self) -> float:
        """The rate of the next step."""
        warming = (self._done + 1) / (_WARMING_SHARE * self._steps)
        cooling = (self._steps - self._done) / ((1 - _WARMING_SHARE) * self._steps)
        return self._top_rate * min(1, warming, cooling)

    def step(self, gradients: Mapping[str, np.ndarray]) -> None:
        rate = self.rate
        self._done += 1
        # The moments are kept as decayed sums. These factors make unbiased means of them.
        to_mean = (1 - _MEAN_DECAY) / (1 - _MEAN_DECAY**self._done)
        to_root = ((1 - _SQUARE_DECAY) / (1 - _SQUARE_DECAY**self._done)) ** 0.5
        for name, gradient in gradients.items():
            mean = self._means[name]
            mean *= _MEAN_DECAY
            mean += gradient
            square = self._squares[name]
            square *= _SQUARE_DECAY
            square += gradient * gradient
            change = np.sqrt(square)
            change += _EPSILON / to_root
            np.divide(mean, change, out=change)
            change *= rate * to_mean / to_root
            self._weights[name] *= 1 - rate * self._weight_decay
            self._weights[name] -= change
