"""Learned weights as bytes, without pickle."""

from collections.abc import Mapping
from io import BytesIO

import numpy as np


def pack(arrays: Mapping[str, np.ndarray], *, compressed: bool = False) -> bytes:
    content = BytesIO()
    save = np.savez_compressed if compressed else np.savez
    save(content, allow_pickle=False, **arrays)
    return content.getvalue()


def unpack(content: bytes) -> dict[str, np.ndarray]:
    return dict(np.load(BytesIO(content), allow_pickle=False))
