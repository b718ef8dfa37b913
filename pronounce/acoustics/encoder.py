"""Whisper's encoder, frozen and run on a clip's own length: speech in, a vector per 20 ms out."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import torch
from safetensors import safe_open
from torch import Tensor
from torch.backends import mkldnn
from torch.backends.cpu import get_cpu_capability
from torch.nn import functional

from pronounce.acoustics.spectrogram import log_mel
from pronounce.audio.samples import Samples
from pronounce.errors import SetupError

HEAD_WIDTH = 64
# Attention costs the square of the length, and the heads were trained on short stretches.
WINDOW_FRAMES = 500
CONTEXT_FRAMES = 30
# torch's default, MKL, leaves AMD's AVX-512 unused. oneDNN uses it, and is twice as fast there.
USES_ONEDNN = get_cpu_capability() == "AVX512" and mkldnn.is_available()  # type: ignore[no-untyped-call]


class Encoder:
    def __init__(self, file: Path, layers: Sequence[int]) -> None:
        """`layers`, counted from 1, are those whose outputs are joined into the features."""
        self.layers = tuple(layers)
        self.device = "cpu"
        prefix = "model.encoder."
        with safe_open(file, "pt") as stored:
            self._weights: dict[str, Tensor] = {
                name.removeprefix(prefix): stored.get_tensor(name).float()
                for name in stored.keys()  # noqa: SIM118 (it is no mapping)
                if name.startswith(prefix)
            }
        self.width = len(self._weights["conv1.bias"]) * len(self.layers)

    def to(self, device: str) -> Self:
        if device != "cpu" and not torch.cuda.is_available():
            raise SetupError(f"device {device} was asked for, but torch finds no CUDA device")
        self.device = device
        for name, weight in self._weights.items():
            onednn = USES_ONEDNN and device == "cpu" and ("_proj." in name or ".fc" in name)
            self._weights[name] = weight.to_mkldnn() if onednn else weight.to(device)
        return self

    @torch.inference_mode()
    def __call__(self, samples: Samples) -> Tensor:
        """Frames by features, for a clip of any length in whole frames."""
        mel = log_mel(samples).to(self.device)
        features = torch.empty(mel.shape[1] // 2, self.width)
        for start, end in _windows(len(features)):
            first = max(start - CONTEXT_FRAMES, 0)
            encoded = self.encode(mel[:, 2 * first : 2 * (end + CONTEXT_FRAMES)])
            features[start:end] = encoded[start - first : end - first]
        return features

    def encode(self, mel: Tensor) -> Tensor:
        """One window of 30 s at most."""
        hidden = functional.gelu(functional.conv1d(mel, *self._pair("conv1"), padding=1))
        hidden = functional.conv1d(hidden, *self._pair("conv2"), stride=2, padding=1)
        hidden = functional.gelu(hidden).T
        hidden = self._weights["embed_positions.weight"][: len(hidden)] + hidden
        kept = []
        for layer in range(max(self.layers)):
            hidden += self._attend(hidden, f"layers.{layer}.self_attn")
            hidden += self._feed_forward(hidden, f"layers.{layer}")
            if layer + 1 in self.layers:
                kept.append(functional.layer_norm(hidden, hidden.shape[1:]))
        return torch.cat(kept, 1)

    def _attend(self, hidden: Tensor, name: str) -> Tensor:
        hidden = self._normalise(hidden, f"{name}_layer_norm")
        query, key, value = (
            self._linear(hidden, f"{name}.{part}_proj")
            .view(1, len(hidden), -1, HEAD_WIDTH)
            .transpose(1, 2)
            for part in "qkv"
        )
        mixed = functional.scaled_dot_product_attention(query, key, value)
        return self._linear(mixed.transpose(1, 2).reshape(hidden.shape), f"{name}.out_proj")

    def _feed_forward(self, hidden: Tensor, name: str) -> Tensor:
        hidden = self._linear(self._normalise(hidden, f"{name}.final_layer_norm"), f"{name}.fc1")
        return self._linear(functional.gelu(hidden), f"{name}.fc2")

    def _linear(self, hidden: Tensor, name: str) -> Tensor:
        weight, bias = self._pair(name)
        hidden = hidden.to_mkldnn() if weight.is_mkldnn else hidden
        return functional.linear(hidden, weight, bias).to_dense()

    def _normalise(self, hidden: Tensor, name: str) -> Tensor:
        return functional.layer_norm(hidden, hidden.shape[1:], *self._pair(name))

    def _pair(self, name: str) -> tuple[Tensor, Tensor | None]:
        return self._weights[f"{name}.weight"], self._weights.get(f"{name}.bias")


def _windows(frames: int) -> Iterator[tuple[int, int]]:
    count = -(-frames // WINDOW_FRAMES)
    return ((frames * i // count, frames * (i + 1) // count) for i in range(count))
