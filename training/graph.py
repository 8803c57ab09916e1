"""Write the network as an INT8 ONNX graph of onnxruntime's fused operators.

An exported graph leaves attention as dozens of small nodes, which cost more than the arithmetic on
a short prompt, and cannot hold the early exits.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from training.network import (
    CLASS_BITS,
    CLASSES_EVERY,
    EPSILON,
    EXITS,
    HEADS,
    LAYERS,
    START_ID,
    Network,
)
from training.tags import TAGS

_FUSED = {"DynamicQuantizeMatMul", "QAttention", "FastGelu"}
_WEIGHT_LEVELS = 63  # seven-bit weights, since eight overflow AVX2's 16-bit sums
_SURELY_OUTSIDE = 30.0


def _quantised(rows: np.ndarray, levels: int) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-8) / levels
    return np.round(rows / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class Scope:
    """The nodes and weights of one graph or branch. A weight keeps its name, for `thaw`."""

    _names = count()

    def __init__(self, state: Mapping[str, Tensor]) -> None:
        self.state = state
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def inner(self) -> "Scope":
        """A branch. Its weights stay in the main graph, or onnxruntime would hold them twice."""
        branch = Scope(self.state)
        branch.weights = self.weights
        return branch

    def constant(self, value: Any, dtype: Any = None, name: str = "") -> str:
        name = name or f"w{next(self._names)}"
        self.weights.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def exact(self, name: str) -> str:
        return self.constant(self.state[name].numpy(), name=name)

    def matrix(self, name: str) -> tuple[str, str]:
        """A linear layer's weights: the levels, transposed, and a scale for each output."""
        levels, scales = _quantised(self.state[name].numpy(), _WEIGHT_LEVELS)
        transposed = self.constant(levels.T, name=f"{name}:columns")
        return transposed, self.constant(scales, name=f"{name}:scales")

    def op(self, kind: str, *inputs: str | np.ndarray | list[int], **attributes: Any) -> str:
        names = [
            given
            if isinstance(given, str)
            else self.constant(given, np.int64 if isinstance(given, list) else None)
            for given in inputs
        ]
        output, domain = f"v{next(self._names)}", "com.microsoft" if kind in _FUSED else ""
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def embed(self, ids: str, name: str) -> str:
        levels, scales = _quantised(self.state[name].numpy(), 127)
        rows = self.op("Gather", self.constant(levels, name=f"{name}:rows"), ids)
        scale = self.op("Gather", self.constant(scales[:, None], name=f"{name}:scales"), ids)
        return self.op("Mul", self.op("Cast", rows, to=TensorProto.FLOAT), scale)

    def bits(self, classes: str) -> str:
        shifted = self.op("Div", self.op("Unsqueeze", classes, [2]), CLASS_BITS.tolist())
        return self.op("Cast", self.op("Mod", shifted, [2]), to=TensorProto.FLOAT)

    def linear(self, hidden: str, name: str) -> str:
        bias = self.exact(f"{name}.bias")
        return self.op("DynamicQuantizeMatMul", hidden, *self.matrix(f"{name}.weight"), "", bias)

    def exact_linear(self, hidden: str, name: str) -> str:
        weights = self.op("Transpose", self.exact(f"{name}.weight"))
        return self.op("Add", self.op("MatMul", hidden, weights), self.exact(f"{name}.bias"))

    def norm(self, hidden: str, name: str) -> str:
        scale, shift = self.exact(f"{name}.weight"), self.exact(f"{name}.bias")
        return self.op("LayerNormalization", hidden, scale, shift, epsilon=EPSILON)

    def branch(self, output: str) -> onnx.GraphProto:
        declared = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        return helper.make_graph(self.nodes, f"g{next(self._names)}", [], [declared])

    def model(self, inputs: list[onnx.ValueInfoProto], outputs: dict[str, str]) -> onnx.ModelProto:
        for name, value in outputs.items():
            self.nodes.append(helper.make_node("Identity", [value], [name]))
        declared = [helper.make_tensor_value_info(x, TensorProto.FLOAT, None) for x in outputs]
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        graph = helper.make_graph(self.nodes, "main", inputs, declared, self.weights)
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)


def token_inputs(*names: str) -> list[onnx.ValueInfoProto]:
    return [
        helper.make_tensor_value_info(name, TensorProto.INT64, [f"{name}_rows", f"{name}_tokens"])
        for name in names
    ]


class _Given(NamedTuple):
    """The values that every layer needs."""

    lengths: str
    bits: str
    thresholds: Sequence[float]


def _layer(scope: Scope, done: int, hidden: str, given: _Given) -> str:
    if done % CLASSES_EVERY == 0:
        classes = scope.op(
            "MatMul", given.bits, scope.exact(f"class_heads.{done // CLASSES_EVERY}")
        )
        hidden = scope.op("Sum", hidden, classes)
    name = f"layers.{done}"
    levels, scale, zero = (f"{hidden}_{part}" for part in ("levels", "scale", "zero"))
    scope.nodes.append(helper.make_node("DynamicQuantizeLinear", [hidden], [levels, scale, zero]))
    weights, scales = scope.matrix(f"{name}.query_key_value.weight")
    bias = scope.exact(f"{name}.query_key_value.bias")
    attended = scope.op(
        "QAttention", levels, weights, bias, scale, scales, given.lengths, zero, num_heads=HEADS
    )
    # Use Sum, because onnxruntime fuses Add into SkipLayerNormalization, six times slower.
    mixed = scope.op("Sum", scope.linear(attended, f"{name}.mix"), hidden)
    hidden = scope.norm(mixed, f"{name}.mix_norm")
    wide = scope.op("FastGelu", scope.linear(hidden, f"{name}.widen"))
    narrowed = scope.op("Sum", scope.linear(wide, f"{name}.narrow"), hidden)
    return scope.norm(narrowed, f"{name}.narrow_norm")


def _from_layer(scope: Scope, done: int, hidden: str, given: _Given) -> str:
    """Scores `[batch, 1 + tokens, tags + 1]`, the last being the public-figure logit."""
    stop = next(depth for depth in (*EXITS, LAYERS) if depth > done)
    for depth in range(done, stop):
        hidden = _layer(scope, depth, hidden, given)
    if stop == LAYERS:
        return scope.exact_linear(hidden, "head.own")

    gate = EXITS.index(stop)
    inner = scope.op("Relu", scope.linear(hidden, f"gate_heads.{gate}.0"))
    logits = scope.op("Slice", scope.exact_linear(inner, f"gate_heads.{gate}.2"), [1], [2**31], [1])
    threshold = np.array(given.thresholds[gate], np.float32)
    is_clean = scope.op("Less", scope.op("ReduceMax", logits, keepdims=0), threshold)

    leave, go_on = scope.inner(), scope.inner()
    outside = np.array([_SURELY_OUTSIDE] + [0] * len(TAGS), np.float32)
    shape = leave.op("Concat", leave.op("Shape", hidden, end=2), [1], axis=0)
    return scope.op(
        "If",
        scope.op("And", is_clean, "early_exit"),
        then_branch=leave.branch(leave.op("Expand", outside, shape)),
        else_branch=go_on.branch(_from_layer(go_on, stop, hidden, given)),
    )


def build(network: Network, thresholds: Sequence[float]) -> onnx.ModelProto:
    """Build the graph. It exits early when every token's gate logit is under the threshold."""
    scope = Scope(network.state_dict() | {"head.own.weight": network.head.weight().detach()})
    # An initializer with an input's name is that input's default value.
    scope.constant(True, name="early_exit")
    scope.constant([[0]], np.int64, name="word_classes")
    ids = scope.op("Pad", "input_ids", [0, 1, 0, 0], np.array(START_ID, np.int64))
    classes = scope.op("Expand", "word_classes", scope.op("Shape", "input_ids"))
    bits = scope.bits(scope.op("Pad", classes, [0, 1, 0, 0]))
    counted = scope.op("Add", scope.op("ReduceSum", "attention_mask", [1], keepdims=0), [1])
    lengths = scope.op("Cast", counted, to=TensorProto.INT32)
    positions = scope.op("Slice", scope.exact("positions"), [0], scope.op("Shape", ids, start=1))
    hidden = scope.norm(scope.op("Add", scope.embed(ids, "words.weight"), positions), "norm")
    scores = _from_layer(scope, 0, hidden, _Given(lengths, bits, thresholds))
    logits = scope.op("Slice", scores, [1, 0], [2**31, len(TAGS)], [1, 2])
    public = scope.op("Squeeze", scope.op("Slice", scores, [1, -1], [2**31, 2**31], [1, 2]), [2])
    inputs = token_inputs("input_ids", "attention_mask", "word_classes")
    inputs.append(helper.make_tensor_value_info("early_exit", TensorProto.BOOL, []))
    return scope.model(inputs, {"logits": logits, "public_figure": public})
