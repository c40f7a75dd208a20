"""Runs an encoder on the GPU where that works, and otherwise on the CPU."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

# ONNX Runtime reports to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime

from extraction.taggers.lattice import padded
from extraction.taggers.transformer.checkpoint import Checkpoint, Embeddings
from extraction.taggers.transformer.graph import FloatGraph, IntegerGraph, byte_product
from extraction.taggers.transformer.shortcut import Shortcut

GPU = "CUDAExecutionProvider"
CPU = "CPUExecutionProvider"
_SAMPLE_SHAPE = (4, 32)
_COMMON_PIECES = 8000
_ERRORS_ONLY = 3

logger = logging.getLogger(__name__)


class Transformer:
    """Gives the mean of each group of layers, for each word piece. Threads may share it.

    `marks` are the pieces that open and close a window.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        groups: Sequence[Sequence[int]],
        marks: Sequence[int],
        shortcut: Shortcut | None,
    ) -> None:
        self._groups = groups
        self._shortcut = shortcut
        self._depth = shortcut.depth if shortcut else max(map(max, groups))
        self._embeddings = Embeddings(checkpoint)
        sample = self._inputs(_random_windows(len(self._embeddings.pieces), marks))
        self._session = self._on_gpu(checkpoint, sample) or self._on_cpu(checkpoint, sample)

    def __call__(self, windows: Sequence[np.ndarray]) -> np.ndarray:
        """Gives a padded array, shaped (window, piece, width)."""
        (rows,) = self._session.run(None, self._inputs(windows))
        return rows.reshape(len(windows), -1, rows.shape[1])

    def _inputs(self, windows: Sequence[np.ndarray]) -> dict[str, np.ndarray]:
        lengths = np.array([len(window) for window in windows], dtype=np.int32)
        return {"embedded": self._embeddings(padded(windows)), "lengths": lengths}

    def _on_gpu(
        self, checkpoint: Checkpoint, sample: dict[str, np.ndarray]
    ) -> onnxruntime.InferenceSession | None:
        """Opens the model on a GPU, if one works. An old one fails only when it is given work."""
        if GPU not in onnxruntime.get_available_providers():
            return None
        graph = FloatGraph(checkpoint, self._depth)
        model = graph.serialise([graph.means(self._groups, self._shortcut)])
        try:
            with redirect_stdout(sys.stderr):
                onnxruntime.preload_dlls()
            session = _open(model, GPU)
            if GPU not in session.get_providers():
                raise RuntimeError("CUDA could not be loaded.")
            session.run(None, sample)
        except Exception as error:  # ONNX Runtime's errors have no other base in common.
            logger.warning("The encoder runs on the CPU, because the GPU failed: %s", error)
            return None
        return session

    def _on_cpu(
        self, checkpoint: Checkpoint, sample: dict[str, np.ndarray]
    ) -> onnxruntime.InferenceSession:
        """Opens the model in 8-bit integers."""
        magnitudes = _magnitudes(FloatGraph(checkpoint, self._depth), sample)
        graph = IntegerGraph(checkpoint, self._depth, magnitudes, weight_steps())
        return _open(graph.serialise([graph.means(self._groups, self._shortcut)]), CPU)


def weight_steps() -> int:
    """Gives the largest weight that this CPU multiplies rightly.

    An x86 CPU without the VNNI instructions adds pairs of products in 16 bits, where a whole byte
    overflows.
    """
    rows = np.full((16, 64), 255, dtype=np.uint8)
    matrix = np.full((64, 16), 127, dtype=np.int8)
    (sums,) = _open(byte_product(), CPU).run(None, {"rows": rows, "matrix": matrix})
    return 127 if (sums == rows.astype(int) @ matrix).all() else 64


def _random_windows(vocabulary: int, marks: Sequence[int]) -> list[np.ndarray]:
    pieces = np.random.default_rng(0).integers(min(vocabulary, _COMMON_PIECES), size=_SAMPLE_SHAPE)
    pieces[:, [0, -1]] = marks
    return list(pieces)


def _magnitudes(graph: FloatGraph, sample: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Measures the usual size of each channel of the graph's normalised values.

    The same channels are large whatever the text, so random pieces show them.
    """
    model = graph.serialise(list(graph.normalised.values()), with_constants=False)
    values = _open(model, CPU).run(None, sample | graph.constants)
    magnitudes = {}
    for name, rows in zip(graph.normalised, values, strict=True):
        without_marks = rows.reshape(*_SAMPLE_SHAPE, -1)[:, 1:-1]
        magnitudes[name] = np.sqrt(np.square(without_marks).mean(axis=(0, 1)))
    return magnitudes


def _open(model: bytes, provider: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _ERRORS_ONLY
    options.intra_op_num_threads = 1  # Callers give each core a batch of its own.
    options.enable_mem_pattern = False  # It plans memory for each shape, and batches vary.
    return onnxruntime.InferenceSession(model, options, [provider], enable_fallback=False)
