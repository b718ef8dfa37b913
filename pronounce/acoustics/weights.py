"""Trained heads on disk: safetensors, with what is needed to rebuild each as JSON beside them."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import nn

from pronounce.errors import SetupError
from pronounce.files import write_whole

Head = TypeVar("Head", bound=nn.Module)


def save_head(file: Path, head: nn.Module, /, **arguments: Any) -> None:
    """`arguments` are those that `load_head` will build the head with."""
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).contiguous().cpu()
        for name, tensor in head.state_dict().items()
    }
    write_whole(file, save(tensors, {"arguments": json.dumps(arguments)}))


def load_head(file: Path, build: Callable[..., Head]) -> Head:
    try:
        with safe_open(file, "pt") as stored:
            head = build(**json.loads(stored.metadata()["arguments"]))
            head.load_state_dict({name: stored.get_tensor(name) for name in stored.keys()})  # noqa: SIM118
    except (OSError, SafetensorError) as error:
        raise SetupError(f"cannot load {file}: reinstall, or run pronounce train") from error
    except (TypeError, RuntimeError) as error:
        raise SetupError(f"{file} is from another release: run pronounce train again") from error
    return head.eval().requires_grad_(False)


def fingerprint(*files: Path) -> str:
    checksum = 0
    for file in files:
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{checksum:08x}"
