"""wav2vec2's lower layers, written as an 8-bit ONNX graph straight from the published weights."""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_WIDTH = 768
_FIRST_KERNEL = 10
_HEADS = 12
_KERNELS = (3, 3, 3, 3, 2, 2)
_POSITION_KERNEL = 128
_POSITION_GROUPS = 16
# Without VNNI, x86 adds pairs of 8-bit products in 16 bits. 255 × 63 × 2 fits, so every CPU agrees.
WEIGHT_LIMIT = 63
_END = 2**62

Weights = Callable[[str], np.ndarray]


class _GraphBuilder:
    """Accumulates nodes. Every tensor is time × channels, so that each layer is one matrix product."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add_node(self, kind: str, *inputs: str | np.ndarray | list[int], **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                array = np.array(value, np.int64) if isinstance(value, list) else value
                self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
                value = self.constants[-1].name
            names.append(value)
        self.nodes.append(helper.make_node(kind, names, [f"n{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def add_product(self, x: str, matrix: np.ndarray, bias: np.ndarray | None = None) -> str:
        scale = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / WEIGHT_LIMIT
        quantized = np.rint(matrix / scale).astype(np.int8)
        extra: list[str | np.ndarray] = [] if bias is None else ["", bias]
        return self.add_node("DynamicQuantizeMatMul", x, quantized, scale, *extra, domain="com.microsoft")

    def add_normalized_product(self, x: str, matrix: np.ndarray) -> str:
        """For GELU outputs: each row gets the full 8 bits, or a loud vowel would quantize a weak /θ/ to zero."""
        peak = self.add_node("Add", self.add_node("ReduceMax", x, [1]), np.array(0.17, np.float32))
        return self.add_node("Mul", self.add_product(self.add_node("Div", x, peak), matrix), peak)

    def add_dense(self, x: str, name: str) -> str:
        return self.add_product(x, self.weights(f"{name}.weight").T, self.weights(f"{name}.bias"))

    def add_layer_norm(self, x: str, name: str) -> str:
        return self.add_node(
            "LayerNormalization", x, self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        )

    def add_gelu(self, x: str) -> str:
        return self.add_node("Gelu", x)

    def add_strided_convolution(self, x: str, index: int, kernel: int) -> str:
        taps = [self.add_node("Slice", x, [k], [k + 1 - kernel or _END], [0], [2]) for k in range(kernel)]
        weight = self.weights(f"feature_extractor.conv_layers.{index}.conv.weight")
        matrix = weight.transpose(2, 1, 0).reshape(-1, len(weight))
        return self.add_gelu(self.add_normalized_product(self.add_node("Concat", *taps, axis=1), matrix))

    def add_position_embedding(self, x: str) -> str:
        name = "encoder.pos_conv_embed.conv"
        direction = self.weights(f"{name}.weight_v")
        length = np.sqrt((direction**2).sum(axis=(0, 1), keepdims=True))
        half = _POSITION_KERNEL // 2
        convolved = self.add_node(
            "Conv",
            self.add_node("Unsqueeze", self.add_node("Transpose", x), [0]),
            direction * self.weights(f"{name}.weight_g") / length,
            self.weights(f"{name}.bias"),
            group=_POSITION_GROUPS,
            pads=[half, half - 1],
        )
        return self.add_gelu(self.add_node("Transpose", self.add_node("Squeeze", convolved, [0])))

    def add_attention(self, x: str, name: str) -> str:
        def split_heads(part: str, order: list[int]) -> str:
            split = self.add_node(
                "Reshape", self.add_dense(x, f"{name}.{part}_proj"), [-1, _HEADS, _WIDTH // _HEADS]
            )
            return self.add_node("Transpose", split, perm=order)

        logits = self.add_node("MatMul", split_heads("q", [1, 0, 2]), split_heads("k", [1, 2, 0]))
        attention = self.add_node(
            "Softmax", self.add_node("Mul", logits, np.array((_WIDTH // _HEADS) ** -0.5, np.float32))
        )
        mixed = self.add_node(
            "Transpose", self.add_node("MatMul", attention, split_heads("v", [1, 0, 2])), perm=[1, 0, 2]
        )
        return self.add_dense(self.add_node("Reshape", mixed, [-1, _WIDTH]), f"{name}.out_proj")

    def add_transformer_layer(self, x: str, name: str) -> str:
        x = self.add_layer_norm(
            self.add_node("Add", x, self.add_attention(x, f"{name}.attention")), f"{name}.layer_norm"
        )
        inner = self.add_gelu(self.add_dense(x, f"{name}.feed_forward.intermediate_dense"))
        outer = f"{name}.feed_forward.output_dense"
        fed = self.add_normalized_product(inner, self.weights(f"{outer}.weight").T)
        fed = self.add_node("Add", fed, self.weights(f"{outer}.bias"))
        return self.add_layer_norm(self.add_node("Add", x, fed), f"{name}.final_layer_norm")

    def add_first_convolution(self, windows: str, covariance: str) -> str:
        """A filter's variance over time is wᵀCw, so its normalisation folds into its weights."""
        name = "feature_extractor.conv_layers.0"
        filters = np.ascontiguousarray(self.weights(f"{name}.conv.weight")[:, 0].T)
        variance = self.add_node(
            "ReduceSum", self.add_node("Mul", self.add_node("MatMul", covariance, filters), filters), [0]
        )
        deviation = self.add_node("Sqrt", self.add_node("Add", variance, np.array(1e-5, np.float32)))
        scaled = self.add_node("Div", filters * self.weights(f"{name}.layer_norm.weight"), deviation)
        return self.add_gelu(self.add_node("Gemm", windows, scaled, self.weights(f"{name}.layer_norm.bias")))


def build_encoder_graph(weights: Weights, depth: int) -> bytes:
    """Serialize a graph from `windows` (n × 10 samples) and their `covariance` to `layer1` … `layer<depth>`."""
    graph = _GraphBuilder(weights)
    x = graph.add_first_convolution("windows", "covariance")
    for index, kernel in enumerate(_KERNELS, start=1):
        x = graph.add_strided_convolution(x, index, kernel)
    x = graph.add_dense(
        graph.add_layer_norm(x, "feature_projection.layer_norm"), "feature_projection.projection"
    )
    x = graph.add_layer_norm(graph.add_node("Add", x, graph.add_position_embedding(x)), "encoder.layer_norm")
    for layer in range(depth):
        x = graph.add_transformer_layer(x, f"encoder.layers.{layer}")
        graph.nodes.append(helper.make_node("Identity", [x], [f"layer{layer + 1}"]))

    def declare_tensor(name: str, *shape: int | str) -> Any:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)

    inputs = [
        declare_tensor("windows", "n", _FIRST_KERNEL),
        declare_tensor("covariance", _FIRST_KERNEL, _FIRST_KERNEL),
    ]
    outputs = [declare_tensor(f"layer{layer + 1}", "frames", _WIDTH) for layer in range(depth)]
    model: onnx.ModelProto = helper.make_model(
        helper.make_graph(graph.nodes, "wav2vec2", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    return model.SerializeToString()
