"""Write a trained network as a compact ONNX file."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from glasshead.assessment.encoder_onnx import WEIGHT_LIMIT
from glasshead.storage.file_io import write_atomically

_MIN_QUANTIZED_SIZE = 200_000


def _quantize_products(graph: onnx.GraphProto) -> None:
    """Use 8-bit weights and activations in the large matrix products."""
    constants = {tensor.name: tensor for tensor in graph.initializer}
    for node in graph.node:
        tensor = constants.get(node.input[1]) if node.op_type == "MatMul" else None
        if tensor is None or np.prod(tensor.dims) < _MIN_QUANTIZED_SIZE:
            continue
        matrix = numpy_helper.to_array(tensor)
        scales = np.abs(matrix).max(axis=0) / WEIGHT_LIMIT + 1e-12
        tensor.CopyFrom(numpy_helper.from_array(np.rint(matrix / scales).astype(np.int8), tensor.name))
        graph.initializer.append(numpy_helper.from_array(scales, f"{tensor.name}.scales"))
        inputs = [*node.input, f"{tensor.name}.scales"]
        node.CopyFrom(helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain="com.microsoft"))


def _store_in_half_precision(graph: onnx.GraphProto) -> None:
    for tensor in graph.initializer:
        if len(tensor.dims) > 1 and tensor.data_type == onnx.TensorProto.FLOAT:
            name = tensor.name
            tensor.CopyFrom(
                numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float16), f"{name}.half")
            )
            graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))


def export_graph(
    module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path, *, quantize: bool = False
) -> None:
    """The first axis of each input may have any length. Matrices are stored in 16 bits, or 8 if `quantize`."""
    buffer = io.BytesIO()
    torch.onnx.export(
        module.eval(),
        tuple(inputs.values()),
        buffer,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes={name: {0: f"{name}_length"} for name in [*inputs, *outputs]},
        opset_version=20,
        dynamo=False,
    )
    model = onnx.load_from_string(buffer.getvalue())
    if quantize:
        _quantize_products(model.graph)
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    _store_in_half_precision(model.graph)
    for node in model.graph.node:
        node.doc_string = ""
    with write_atomically(path) as temporary_path:
        onnx.save(model, temporary_path)


def read_weights(path: Path, prefix: str) -> dict[str, Tensor]:
    """Return the state of the submodule named `prefix`, from an unquantized file that `export_graph` wrote."""
    return {
        tensor.name.removeprefix(prefix).removesuffix(".half"): torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(path).graph.initializer
        if tensor.name.startswith(prefix)
    }
