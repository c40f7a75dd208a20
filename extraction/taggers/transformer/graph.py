"""The layers of a BERT as an ONNX graph, in floating point or in 8-bit integers.

A graph takes `embedded`, shaped (window, piece, size), and the `lengths` of the windows. Inside it,
every value has a row for each piece.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper

from extraction.taggers.transformer.checkpoint import Checkpoint
from extraction.taggers.transformer.shortcut import Shortcut

_FUSED = "com.microsoft"  # ONNX Runtime's own operators.
_OPERATOR_SETS = [helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)]
_IR_VERSION = 8
_LARGEST_BYTE = 127
_TINY = 1e-6
# GELU is never under -0.17, so its output gets most of a byte's range for what is over zero.
_GELU_ZERO = 14
_GELU_LEAST_TOP = 3.0


class FloatGraph:
    """The first `depth` layers, as they were trained."""

    def __init__(self, checkpoint: Checkpoint, depth: int) -> None:
        self.checkpoint = checkpoint
        self.nodes: list[Any] = []
        self.constants: dict[str, np.ndarray] = {}
        self.normalised: dict[str, str] = {}
        """The values that come out of a layer norm and into a projection, by the projection."""
        self.shape = self.add("Shape", "embedded")
        self.states = [self._normalise(self._as_rows("embedded"), "embeddings")]
        """The embeddings, and then the output of each layer."""
        for number in range(depth):
            self.states.append(self._layer(self.states[-1], f"encoder.layer.{number}"))

    def add(self, operator: str, *inputs: str | np.ndarray | np.generic, **attributes: Any) -> str:
        """Adds a node, and gives the name of its output."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def means(self, groups: Sequence[Sequence[int]], shortcut: Shortcut | None) -> str:
        """Adds the mean of each group of states, side by side.

        The shortcut stands in for those that lie above the graph's last layer.
        """
        means = []
        for group in groups:
            terms = [self.states[at] for at in group if at < len(self.states)]
            if shortcut and len(terms) < len(group):
                terms.append(self.add("Gemm", self.states[-1], shortcut.weight, shortcut.bias))
            total = self.add("Sum", *terms)
            means.append(self.add("Mul", total, np.float32(1 / len(group))))
        return self.add("Concat", *means, axis=1)

    def serialise(self, outputs: Sequence[str], *, with_constants: bool = True) -> bytes:
        """Gives the ONNX model. Without its constants, it takes them as inputs."""
        describe = helper.make_tensor_value_info
        size = self.checkpoint.config.size
        inputs = [
            describe("embedded", TensorProto.FLOAT, ["window", "piece", size]),
            describe("lengths", TensorProto.INT32, ["window"]),
        ]
        results = [describe(name, TensorProto.FLOAT, None) for name in outputs]
        model = _model(self.nodes, inputs, results)
        for name, value in self.constants.items():
            kind = helper.np_dtype_to_tensor_dtype(value.dtype)
            if with_constants:
                model.graph.initializer.add(
                    name=name, data_type=kind, dims=value.shape, raw_data=value.tobytes()
                )
            else:
                model.graph.input.append(describe(name, kind, value.shape))
        return model.SerializeToString()

    def project(self, rows: str, names: Sequence[str], *, after_gelu: bool = False) -> list[str]:
        """Multiplies the rows by each named matrix. The caller adds the bias."""
        weights = [self.checkpoint[f"{name}.weight"] for name in names]
        return [self.add("Gemm", rows, weight, transB=1) for weight in weights]

    def _constant(self, value: np.ndarray | np.generic) -> str:
        name = f"constant{len(self.constants)}"
        self.constants[name] = np.asarray(value)
        return name

    def _as_rows(self, batch: str) -> str:
        return self.add("Flatten", batch, axis=2)

    def _layer(self, rows: str, name: str) -> str:
        attended = self._attend(rows, f"{name}.attention.self")
        rows = self._merge(attended, rows, f"{name}.attention.output")
        widening = f"{name}.intermediate.dense"
        self.normalised[widening] = rows
        (wide,) = self.project(rows, [widening])
        wide = self.add("BiasGelu", wide, self.checkpoint[f"{widening}.bias"], domain=_FUSED)
        return self._merge(wide, rows, f"{name}.output", after_gelu=True)

    def _attend(self, rows: str, name: str) -> str:
        names = [f"{name}.{role}" for role in ("query", "key", "value")]
        self.normalised[names[0]] = rows
        parts = [self.add("Reshape", part, self.shape) for part in self.project(rows, names)]
        bias = np.concatenate([self.checkpoint[f"{projection}.bias"] for projection in names])
        heads = self.checkpoint.config.heads
        return self._as_rows(
            self.add("MultiHeadAttention", *parts, bias, "lengths", num_heads=heads, domain=_FUSED)
        )

    def _merge(self, rows: str, residual: str, name: str, *, after_gelu: bool = False) -> str:
        (change,) = self.project(rows, [f"{name}.dense"], after_gelu=after_gelu)
        change = self.add("Add", change, self.checkpoint[f"{name}.dense.bias"])
        return self._normalise(self.add("Add", change, residual), name)

    def _normalise(self, rows: str, name: str) -> str:
        gain = self.checkpoint[f"{name}.LayerNorm.weight"]
        bias = self.checkpoint[f"{name}.LayerNorm.bias"]
        epsilon = self.checkpoint.config.epsilon
        return self.add("LayerNormalization", rows, gain, bias, epsilon=epsilon)


class IntegerGraph(FloatGraph):
    """The same layers, with every matrix product in bytes.

    Each piece is rounded on a scale of its own, so its vector does not depend on its batch.
    `magnitudes` has the usual size of each channel of the `normalised` values. Weights are rounded
    to at most `weight_steps` either side of zero.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        depth: int,
        magnitudes: Mapping[str, np.ndarray],
        weight_steps: int,
    ) -> None:
        self.weight_steps = weight_steps
        self.magnitudes = magnitudes
        super().__init__(checkpoint, depth)

    def project(self, rows: str, names: Sequence[str], *, after_gelu: bool = False) -> list[str]:
        weights = [self.checkpoint[f"{name}.weight"] for name in names]
        if names[0] in self.magnitudes:
            shift = _balance(self.magnitudes[names[0]], weights)
            rows = self.add("Mul", rows, 1 / shift)
            weights = [weight * shift for weight in weights]

        if after_gelu:
            zero = _GELU_ZERO
            step = self._step(rows, _GELU_LEAST_TOP, 255 - zero)
        else:
            zero = _LARGEST_BYTE + 1
            step = self._step(self.add("Abs", rows), _TINY, _LARGEST_BYTE)
        in_steps = self.add("Mul", rows, self.add("Reciprocal", step))
        rounded = self.add("QuantizeLinear", in_steps, np.float32(1), np.uint8(zero))
        return [self.add("Mul", self._product(rounded, zero, weight), step) for weight in weights]

    def _step(self, sizes: str, least_top: float, steps: int) -> str:
        """Adds, for each row, the step by which its largest value is that many steps."""
        top = self.add("ReduceMax", sizes, np.array([1], dtype=np.int64))
        return self.add("Mul", self.add("Max", top, np.float32(least_top)), np.float32(1 / steps))

    def _product(self, rounded: str, zero: int, weight: np.ndarray) -> str:
        steps = np.abs(weight).max(axis=1).clip(min=_TINY) / self.weight_steps
        matrix = np.rint(weight / steps[:, None]).astype(np.int8).T
        inputs = (rounded, matrix, np.float32(1), steps, np.uint8(zero))
        return self.add("MatMulIntegerToFloat", *inputs, domain=_FUSED)


def byte_product() -> bytes:
    """Gives a model that multiplies unsigned `rows` by a signed `matrix`, as the layers do."""
    describe = helper.make_tensor_value_info
    inputs = [describe("rows", TensorProto.UINT8, None), describe("matrix", TensorProto.INT8, None)]
    node = helper.make_node("MatMulInteger", ["rows", "matrix"], ["sums"])
    return _model([node], inputs, [describe("sums", TensorProto.INT32, None)]).SerializeToString()


def _model(nodes: Sequence[Any], inputs: Sequence[Any], outputs: Sequence[Any]) -> ModelProto:
    graph = helper.make_graph(nodes, "encoder", inputs, outputs)
    return helper.make_model(graph, opset_imports=_OPERATOR_SETS, ir_version=_IR_VERSION)


def _balance(magnitudes: np.ndarray, weights: Sequence[np.ndarray]) -> np.ndarray:
    """Gives a factor for each channel to move from the input into the weights.

    A few channels are tens of times larger than the rest, which would otherwise round to nothing.
    """
    squares = np.mean([np.square(weight).mean(axis=0) for weight in weights], axis=0)
    return np.sqrt(magnitudes.clip(min=_TINY) / np.sqrt(squares).clip(min=_TINY))
