"""Converts a published Piper voice to an optimized, deterministic ONNX graph that outputs durations."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from piper_tts.patch_voice_with_alignment import add_alignment_output


def write_graph(published: Path, destination: Path) -> None:
    """Convert the ONNX voice index `published` and write it to `destination`."""
    model = onnx.load(published)
    durations = add_alignment_output(model)
    _add_pause_input(model.graph, durations)
    _add_decoder_range_input(model.graph, durations)
    _add_noise_input(model.graph)
    options = onnxruntime.SessionOptions()
    # ORT_ENABLE_ALL makes the file specific to this CPU, and the models directory may be shared.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(destination)
    onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])


def _add_pause_input(graph: onnx.GraphProto, durations: str) -> None:
    """Add the input `extra_frames`, which is added to each symbol's predicted duration."""
    graph.input.append(helper.make_tensor_value_info("extra_frames", TensorProto.FLOAT, [None]))
    index, node = next((index, node) for index, node in enumerate(graph.node) if durations in node.output)
    node.output[0] = "predicted_frames"
    graph.node.insert(index + 1, helper.make_node("Add", ["predicted_frames", "extra_frames"], [durations]))


def _add_decoder_range_input(graph: onnx.GraphProto, durations: str) -> None:
    """Add the input `sounded`, the range of symbols to decode. The decoder dominates the run time."""
    graph.input.append(helper.make_tensor_value_info("sounded", TensorProto.INT64, [2]))
    for name, value in (("axis_0", 0), ("time_axes", [2]), ("flat", [-1]), ("no_frames", [0])):
        graph.initializer.append(numpy_helper.from_array(np.array(value, np.int64), name))
    index, decoder = next(
        (index, node) for index, node in enumerate(graph.node) if "dec.conv_pre.weight" in node.input
    )
    added = [
        helper.make_node("Cast", [durations], ["whole_frames"], to=TensorProto.INT64),
        helper.make_node("Reshape", ["whole_frames", "flat"], ["flat_frames"]),
        helper.make_node("Concat", ["no_frames", "flat_frames"], ["steps"], axis=0),
        helper.make_node("CumSum", ["steps", "axis_0"], ["symbol_edges"]),
        helper.make_node("Gather", ["symbol_edges", "sounded"], ["stretch"]),
        helper.make_node("Split", ["stretch"], ["first_frame", "last_frame"]),
        helper.make_node("Slice", [decoder.input[0], "first_frame", "last_frame", "time_axes"], ["to_sound"]),
    ]
    decoder.input[0] = "to_sound"
    for node in reversed(added):
        graph.node.insert(index, node)


def _add_noise_input(graph: onnx.GraphProto) -> None:
    """Replace the random nodes by slices of the input `noise`, which makes synthesis deterministic."""
    graph.input.append(helper.make_tensor_value_info("noise", TensorProto.FLOAT, [1, None, None]))
    graph.input.append(helper.make_tensor_value_info("noise_start", TensorProto.INT64, [3]))
    for index, node in reversed(list(enumerate(graph.node))):
        if node.op_type == "RandomNormalLike":
            template, result = node.input[0], node.output[0]
            node.CopyFrom(helper.make_node("Slice", ["noise", "noise_start", f"{result}_end"], [result]))
            graph.node.insert(
                index, helper.make_node("Add", ["noise_start", f"{result}_shape"], [f"{result}_end"])
            )
            graph.node.insert(index, helper.make_node("Shape", [template], [f"{result}_shape"]))
