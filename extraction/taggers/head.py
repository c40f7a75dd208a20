"""The small network that learns on top of the frozen encoder."""

from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, linear

from extraction.text.tags import TAGS

_WIDTH, _MEMORY, _DROPOUT = 128, 64, 0.3
_MASKS = 1 << 20


@cache
def _masks(dtype: torch.dtype, device: torch.device) -> Tensor:
    kept = np.random.default_rng(0).random(2 * _MASKS) > _DROPOUT
    return torch.from_numpy(kept / (1 - _DROPOUT)).to(device, dtype)


def dropout(values: Tensor, random: np.random.Generator | None) -> Tensor:
    """Slices a mask made in advance: on a CPU, a fresh one costs more than the rest of a step."""
    if random is None:
        return values
    size, start = values.numel(), random.integers(_MASKS)
    masks = _masks(values.dtype, values.device)[start:]
    if size > len(masks):
        masks = masks.repeat(size // len(masks) + 1)
    return values * masks[:size].view_as(values)


class Head(nn.Module):
    """A projection, then an LSTM each way, then a score for each tag."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, _WIDTH)
        self.onward = nn.LSTM(_WIDTH, _MEMORY, batch_first=True)
        self.back = nn.LSTM(_WIDTH, _MEMORY, batch_first=True)
        self.score = nn.Linear(2 * _MEMORY, len(TAGS))

    def forward(
        self, vectors: Tensor, lengths: list[int], random: np.random.Generator | None = None
    ) -> Tensor:
        """`random` turns dropout on."""
        weight, bias = self.project.weight.to(vectors.dtype), self.project.bias
        tokens = dropout(gelu(linear(dropout(vectors, random), weight).float() + bias), random)
        return self.score(dropout(both_ways(self.onward, self.back, tokens, lengths), random))


def both_ways(onward: nn.LSTM, back: nn.LSTM, tokens: Tensor, lengths: list[int]) -> Tensor:
    """Reads a padded batch from each end, and gives both LSTMs' states side by side."""
    # Turning each text round by hand keeps the padding out, and is much faster than packing.
    places = torch.arange(tokens.shape[1], device=tokens.device)
    ends = torch.tensor(lengths, device=tokens.device)[:, None]
    turned = torch.where(places < ends, ends - 1 - places, places)[..., None]
    backwards = back(tokens.gather(1, turned.expand_as(tokens)))[0]
    return torch.cat([onward(tokens)[0], backwards.gather(1, turned.expand_as(backwards))], dim=2)
