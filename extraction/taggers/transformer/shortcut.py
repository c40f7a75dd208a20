"""A linear map that stands in for an encoder's top layers, so that they need not be run."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from extraction.taggers.arrays import pack, unpack

_FITTED = Path(__file__).parent / "fitted"
_RIDGE = 0.02


class Shortcut(NamedTuple):
    """Estimates the sum of the wanted layers above `depth` from the layer at `depth`."""

    depth: int
    weight: np.ndarray
    bias: np.ndarray

    @classmethod
    def fit(cls, depth: int, states: np.ndarray, sums: np.ndarray) -> Self:
        """Fits by ridge regression. Both arrays have a row for each word piece."""
        centre = states.mean(axis=0, dtype=np.float64)
        centred = states - centre
        products = centred.T @ centred
        ridge = _RIDGE * np.median(products.diagonal()) * np.eye(len(products))
        weight = np.linalg.solve(products + ridge, centred.T @ sums).astype(np.float16)
        bias = sums.mean(axis=0, dtype=np.float64) - centre @ weight
        return cls(depth, weight.astype(np.float32), bias.astype(np.float32))

    @classmethod
    def load(cls, identity: str) -> Self | None:
        """Reads the one that comes with DEX for the encoder of this identity, if there is one."""
        file = _FITTED / f"{identity}.npz"
        if not file.is_file():
            return None
        arrays = unpack(file.read_bytes())
        return cls(arrays["depth"].item(), arrays["weight"].astype(np.float32), arrays["bias"])

    def save(self, identity: str) -> None:
        weight = self.weight.astype(np.float16)
        arrays = {"depth": np.array(self.depth), "weight": weight, "bias": self.bias}
        (_FITTED / f"{identity}.npz").write_bytes(pack(arrays, compressed=True))
