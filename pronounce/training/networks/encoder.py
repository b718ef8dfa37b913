"""Whisper's encoder, from power spectra to the outputs of chosen layers."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pronounce.acoustics.cache import Arrays
from pronounce.acoustics.spectrogram import FFT_SIZE
from pronounce.audio.samples import SAMPLE_RATE

HEAD_WIDTH = 64
FLOOR = 2e-6  # about 60 dB under the vowels: fainter detail is the room's and the codec's


def mel_filters(bands: int) -> Tensor:
    """Slaney's filters: evenly spaced below 1 kHz, logarithmic above, each of equal area."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(FFT_SIZE, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(hertz, edges[band : band + 3], [0, 2 / (edges[band + 2] - edges[band]), 0])
        for band in range(bands)
    ]
    return torch.tensor(np.stack(triangles, 1), dtype=torch.float32)


class Product(nn.Module):
    """A linear layer whose matrix keeps its name in the graph, so that int8 can replace it."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(inputs, outputs))
        self.bias = nn.Parameter(torch.empty(outputs))

    def forward(self, values: Tensor, scale: Tensor | None = None) -> Tensor:
        if scale is None:
            return values @ self.weight + self.bias
        return (values / scale) @ self.weight * scale + self.bias


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.attention_norm, self.final_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = Product(width, 3 * width), Product(width, width)
        self.fc1, self.fc2 = Product(width, 4 * width), Product(4 * width, width)

    def forward(self, hidden: Tensor) -> Tensor:
        heads = self.width // HEAD_WIDTH
        joined = self.qkv(self.attention_norm(hidden)).view(-1, 3 * heads, HEAD_WIDTH)
        query, key, value = joined.transpose(0, 1).split(heads)
        attention = (query @ key.transpose(1, 2) * HEAD_WIDTH**-0.5).softmax(-1)
        mixed: Tensor = self.out((attention @ value).transpose(0, 1).reshape(-1, self.width))
        hidden = hidden + mixed
        wide = functional.gelu(self.fc1(self.final_norm(hidden)))
        # A few frames are fifty times as large as the rest here. In int8 they would drown the
        # others, so each frame is brought to the same size first.
        change: Tensor = self.fc2(wide, scale=wide.amax(1, keepdim=True) + 1)
        return hidden + change


class Encoder(nn.Module):
    def __init__(self, weights: Arrays, kept: Sequence[int]) -> None:
        super().__init__()
        self.width, bands, _ = weights["conv1.weight"].shape
        self.kept, self.filters = tuple(kept), mel_filters(bands)
        self.conv1 = nn.Conv1d(bands, self.width, 3, padding=1)
        self.conv2 = nn.Conv1d(self.width, self.width, 3, stride=2, padding=1)
        self.positions = nn.Parameter(torch.empty(weights["positions"].shape))
        self.layers = nn.ModuleList(Layer(self.width) for _ in range(max(kept)))
        self.load_state_dict({name: torch.from_numpy(each) for name, each in weights.items()})

    def log_mel(self, spectra: Tensor) -> Tensor:
        """Bands by 10 ms steps."""
        return ((spectra @ self.filters + FLOOR).log10().T + 4) / 4

    def forward(self, spectra: Tensor) -> Tensor:
        """One window of 30 s at most."""
        hidden = functional.gelu(self.conv1(self.log_mel(spectra)[None]))
        hidden = functional.gelu(self.conv2(hidden))[0].T
        hidden = hidden + self.positions[: hidden.shape[0]]
        outputs = []
        for number, layer in enumerate(self.layers, 1):
            hidden = layer(hidden)
            if number in self.kept:
                outputs.append(functional.layer_norm(hidden, (self.width,)))
        return torch.cat(outputs, 1)
