"""A network that was defined and trained in torch, and is run by ONNX Runtime."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from pronounce.errors import SetupError

CPU, GPU = "CPUExecutionProvider", "CUDAExecutionProvider"


class Network:
    """Arrays in, arrays out, from any thread. Each call keeps to one core."""

    def __init__(
        self, file: Path, weights: Mapping[str, NDArray[Any]] | None = None, device: str = "cpu"
    ) -> None:
        """`weights` are those that the file leaves out."""
        if not file.is_file():
            raise SetupError(f"{file} is missing: reinstall, or run pronounce train")
        options = session_options()
        values = [*map(onnxruntime.OrtValue.ortvalue_from_numpy, (weights or {}).values())]
        if weights:
            options.add_external_initializers([*weights], values)
        self._session = open_session(file, options, device)
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.about: dict[str, Any] = json.loads(self._session.get_modelmeta().description or "{}")
        """What was noted beside the weights when they were exported."""

    def __call__(self, **arrays: NDArray[Any]) -> list[NDArray[Any]]:
        # An input that the network never reads is gone from its graph.
        outputs: list[NDArray[Any]] = self._session.run(None, {n: arrays[n] for n in self._inputs})
        return outputs


def session_options() -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # recordings run side by side instead, which is quicker
    options.log_severity_level = 4  # failures are raised, and need not be printed too
    return options


def open_session(file: Path, options: Any, device: str = "cpu", appended: bytes = b"") -> Any:
    """`appended` is read as if the file ended with it."""
    providers: list[Any] = [CPU]
    if device != "cpu":
        require_gpu(device)
        providers.insert(0, (GPU, {"device_id": int(device.partition(":")[2] or 0)}))
    try:
        network = file.read_bytes() + appended if appended else file
        session = onnxruntime.InferenceSession(network, options, providers=providers)
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise SetupError(f"cannot load {file}: {' '.join(str(error).split())}") from error
    if device != "cpu" and GPU not in session.get_providers():
        raise SetupError(f"device {device} did not start: check the CUDA and cuDNN installation")
    return session


def require_gpu(device: str) -> None:
    if GPU not in onnxruntime.get_available_providers():
        raise SetupError(
            f"device {device} needs ONNX Runtime's CUDA build: "
            'pip uninstall onnxruntime && pip install "onnxruntime-gpu[cuda,cudnn]"'
        )
    onnxruntime.preload_dlls()
