"""Writes the trained network as an ONNX graph with int8 weights.

The graph is written by hand, so that it uses ONNX Runtime's fused attention and does not depend
on Keras's back end. A test checks it against the Keras model.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from sayable.models.spans.encoder import import_runtime
from sayable.models.spans.encoder.inputs import NAMES, TAGS, WORDS
from sayable.models.spans.encoder.pretrained import Arrays

_FUSED = "com.microsoft"
_INDICES: dict[str, list[str | int]] = {
    "pieces": ["pieces"],
    "tags": ["pieces", TAGS],
    "edges": ["spans", 4],
    "span_of": ["candidates"],
    "names": ["candidates", NAMES],
    "words": ["candidates", WORDS],
}


def export(weights: Arrays, heads: int) -> bytes:
    """Return the quantized graph.

    Args:
        weights: The network's weights, the embeddings of word pieces among them.
        heads: The number of attention heads.
    """
    import_runtime()
    from onnxruntime.quantization import QuantType, quantize_dynamic

    with TemporaryDirectory() as folder:
        quantize_dynamic(
            _build(weights, heads),
            path := Path(folder, "encoder.onnx"),
            op_types_to_quantize=["Attention", "Gather", "MatMul"],
            per_channel=True,
            # With 8-bit weights, products saturate on x86 processors that lack VNNI.
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
        return path.read_bytes()


class _Graph:
    """Collects nodes. An input is the name of a tensor, or an array that becomes a constant."""

    def __init__(self, weights: Arrays) -> None:
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[int, tuple[Any, TensorProto]] = {}

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], output, **attributes))
        return output

    def dense(self, name: str, inputs: str) -> str:
        product = self.add("MatMul", inputs, self.weights[f"{name}.weight"])
        return self.add("Add", product, self.weights[f"{name}.bias"])

    def norm(self, name: str, inputs: str, residual: str) -> str:
        scale, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        total = self.add("Add", inputs, residual)
        return self.add("LayerNormalization", total, scale, bias, epsilon=1e-12)

    def sum_rows(self, name: str, indices: str) -> str:
        return self.add(
            "ReduceSum", self.add("Gather", self.weights[name], indices), [1], keepdims=0
        )

    def _constant(self, item: Any) -> str:
        tensor = numpy_helper.from_array(np.asarray(item), f"constant_{len(self.constants)}")
        return self.constants.setdefault(id(item), (item, tensor))[1].name


def _build(weights: Arrays, heads: int) -> onnx.ModelProto:
    graph = _Graph(weights)
    add = graph.add
    pieces = add(
        "Add", add("Gather", weights["pieces"], "pieces"), graph.sum_rows("new.tags", "tags")
    )
    positions = add("Slice", weights["positions"], [0], add("Shape", "pieces"))
    states = add("Unsqueeze", graph.norm("norm", pieces, positions), [0])
    # The head reads only the spans and their neighbours, so the last layer skips the other pieces.
    indices = add("Reshape", "edges", [-1])
    start = add("ReduceMin", indices)
    used = start, add("Add", add("ReduceMax", indices), [1]), [1]  # A slice of the second axis.
    depth = sum(name.endswith("qkv.bias") for name in weights)
    for layer in range(depth):
        kernel, bias = weights[f"{layer}.qkv.weight"], weights[f"{layer}.qkv.bias"]
        mixed = add("Attention", states, kernel, bias, num_heads=heads, domain=_FUSED)
        if layer == depth - 1:
            mixed, states = add("Slice", mixed, *used), add("Slice", states, *used)
        states = graph.norm(f"{layer}.mix_norm", graph.dense(f"{layer}.mix", mixed), states)
        inner = add("FastGelu", graph.dense(f"{layer}.up", states), domain=_FUSED)
        states = graph.norm(f"{layer}.down_norm", graph.dense(f"{layer}.down", inner), states)
    states = add("Squeeze", states, [0])
    edges = add("Flatten", add("Gather", states, add("Sub", "edges", start)))
    pooled = add("Concat", edges, add("MatMul", add("Slice", "means", *used), states), axis=1)
    spans = graph.dense("new.span", add("Relu", graph.dense("new.hidden", pooled)))
    words = add("MatMul", graph.sum_rows("pieces", "words"), weights["new.words"])
    candidates = add("Add", graph.sum_rows("new.names", "names"), words)
    products = add("Mul", add("Gather", spans, "span_of"), candidates)
    scores = add("ReduceSum", products, [1], keepdims=0)

    describe = helper.make_tensor_value_info
    inputs = [describe(name, TensorProto.INT64, shape) for name, shape in _INDICES.items()]
    inputs.append(describe("means", TensorProto.FLOAT, ["spans", "pieces"]))
    outputs = [describe(scores, TensorProto.FLOAT, ["candidates"])]
    constants = [tensor for _, tensor in graph.constants.values()]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
