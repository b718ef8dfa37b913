"""From a torch network to the ONNX file that `pronounce.acoustics.network.Network` runs."""

import io
import json
import threading
import warnings
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from pronounce.acoustics.cache import Arrays
from pronounce.acoustics.decoder import DECODER_GRAPH, MEMORY_GRAPH, MEMORY_NAMES
from pronounce.acoustics.encoder import FLOAT_GRAPH, INTEGER_GRAPH, SOURCE, Source
from pronounce.acoustics.posteriorgram import PHONES_FILE, SILENCE, STATES_FILE
from pronounce.acoustics.spectrogram import FFT_SIZE
from pronounce.acoustics.whisper import (
    BASE_LAYERS,
    decoder_weights,
    encoder_weights,
    in_integers,
    is_product,
    memory_weights,
)
from pronounce.files import write_whole
from pronounce.training.networks.decoder import Decoder, Memory
from pronounce.training.networks.encoder import Encoder
from pronounce.training.networks.posteriorgram import SUMMARY, PosteriorgramHead

OPSET = 20
SMALLEST_HALVED = 1000

_tracing = threading.Lock()  # torch keeps the state of an export in globals


def export(
    network: nn.Module, file: Path, about: dict[str, Any] | None = None, /, **inputs: Tensor
) -> None:
    """`inputs` are examples of the network's arguments, in order. Their first axis may vary."""
    model = _traced(network, inputs, fold=True)
    _halve(model.graph)
    model.doc_string = json.dumps(about or {})
    write_whole(file, model.SerializeToString())


def export_posteriorgram(head: PosteriorgramHead, folder: Path) -> None:
    width = head.layer_width * len(head.by_layer)
    export(head, folder / PHONES_FILE, features=torch.zeros(20, width))
    inputs = {"summary": torch.zeros(20, SUMMARY), "phones": torch.zeros(20, SILENCE + 1)}
    export(head.states, folder / STATES_FILE, **inputs)


def export_encoder(source: Source, file: Path, folder: Path) -> None:
    """Only the graphs: the weights are read from Whisper's own `file` when they are run."""
    weights = encoder_weights(file, max(source.layers))
    inputs = {"spectra": torch.ones(40, FFT_SIZE // 2 + 1)}
    model = _traced(Encoder(weights, source.layers), inputs, fold=False)
    _leave_out(model.graph, weights)
    write_whole(folder / FLOAT_GRAPH, model.SerializeToString())
    _write_in_integers(model, weights, folder / INTEGER_GRAPH)
    write_whole(folder / SOURCE, msgspec.json.format(msgspec.json.encode(source)) + b"\n")


def export_decoder(file: Path, folder: Path) -> None:
    """Only the graphs, as for the encoder. Nothing in them is trained."""
    weights = memory_weights(file)
    memory, features = Memory(weights), torch.ones(20, len(weights["gain"]))
    model = _traced(memory, {"features": features}, fold=False)
    _write_in_integers(model, weights, folder / MEMORY_GRAPH)

    weights = decoder_weights(file)
    del weights["positions"]
    inputs = {"token": features[:1], "past": torch.ones(3, BASE_LAYERS, 2 * memory.width)}
    inputs |= dict(zip(MEMORY_NAMES, memory(features), strict=True))
    model = _traced(Decoder(weights), inputs, fold=False, axes=dict.fromkeys(MEMORY_NAMES, 1))
    _write_in_integers(model, weights, folder / DECODER_GRAPH)


def _write_in_integers(model: onnx.ModelProto, weights: Arrays, file: Path) -> None:
    for node in model.graph.node:
        if node.op_type == "MatMul" and is_product(node.input[1]):
            node.op_type, node.domain = "DynamicQuantizeMatMul", "com.microsoft"
            node.input.append(f"{node.input[1]}.scale")
    # The exporter stores equal weights once, and copies them to their other names.
    nodes = [node for node in model.graph.node if node.output[0] not in weights]
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    _leave_out(model.graph, in_integers(weights))
    write_whole(file, model.SerializeToString())


def _traced(
    network: nn.Module, inputs: dict[str, Tensor], fold: bool, axes: dict[str, int] | None = None
) -> onnx.ModelProto:
    """`axes` names the inputs whose length is not their first axis."""
    written = io.BytesIO()
    with _tracing, warnings.catch_warnings(action="ignore"):
        # The older exporter: the newer one fixes the length of an LSTM's input.
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            written,  # type: ignore[arg-type]
            input_names=[*inputs],
            dynamic_axes={name: {(axes or {}).get(name, 0): f"{name}_length"} for name in inputs},
            opset_version=OPSET,
            do_constant_folding=fold,
            dynamo=False,
        )
    model = onnx.load_from_string(written.getvalue())
    for output in model.graph.output:
        output.type.tensor_type.ClearField("shape")
    return model


def _halve(graph: onnx.GraphProto) -> None:
    """Store the weights in half precision. They are widened again when the file is opened."""
    for stored in graph.initializer:
        values, name = numpy_helper.to_array(stored), stored.name
        if values.dtype == np.float32 and values.size >= SMALLEST_HALVED:
            stored.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            widen = helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widen)


def _leave_out(graph: onnx.GraphProto, weights: Arrays) -> None:
    """Keep only the name, type and shape of each of these weights."""
    kept = [stored for stored in graph.initializer if stored.name not in weights]
    graph.ClearField("initializer")
    graph.initializer.extend(kept)
    for name, values in weights.items():
        stored = graph.initializer.add(name=name, dims=values.shape)
        stored.data_type = helper.np_dtype_to_tensor_dtype(values.dtype)
        stored.data_location = onnx.TensorProto.EXTERNAL
        stored.external_data.add(key="location", value="given-when-opened")
