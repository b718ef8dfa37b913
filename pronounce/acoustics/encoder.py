"""Whisper's encoder, frozen and run on a clip's own length: speech in, a vector per 20 ms out."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.cache import Arrays, Cache
from pronounce.acoustics.network import Network, require_gpu
from pronounce.acoustics.pretrained import Pretrained
from pronounce.acoustics.spectrogram import power_spectra, speech_gain
from pronounce.acoustics.whisper import encoder_weights, in_integers
from pronounce.audio.samples import FRAME_SAMPLES, Samples
from pronounce.config import Config
from pronounce.errors import SetupError
from pronounce.paths import cache_dir
from pronounce.progress import Progress

# Attention costs the square of the length, and the heads were trained on short stretches.
WINDOW_FRAMES = 500
CONTEXT_FRAMES = 30
# The graphs hold no weights. ONNX Runtime has no int8 products for a GPU.
INTEGER_GRAPH, FLOAT_GRAPH, SOURCE = "encoder.onnx", "encoder-float.onnx", "encoder.json"


class Source(msgspec.Struct, frozen=True):
    """What the heads were trained on."""

    weights: Pretrained
    layers: tuple[int, ...]
    """Counted from 1: those whose outputs are joined into the features."""


class Encoder:
    def __init__(self, models: Path, config: Config, progress: Progress) -> None:
        try:
            source = msgspec.json.decode((models / SOURCE).read_bytes(), type=Source)
        except (OSError, msgspec.DecodeError) as error:
            raise SetupError(
                f"{models} holds no heads that this release can load: run pronounce train again"
            ) from error
        if config.device != "cpu":
            require_gpu(config.device)
        self.weights, self.layers = source.weights, source.layers
        file = source.weights.fetch(config, progress)

        def floats() -> Arrays:
            return encoder_weights(file, max(self.layers))

        if config.device == "cpu":
            key = ("int8", source.weights.sha256, max(self.layers))
            weights = Cache(cache_dir() / "weights").get(key, lambda: in_integers(floats()))
            self._network = Network(models / INTEGER_GRAPH, weights)
        else:
            weights = floats()
            self._network = Network(models / FLOAT_GRAPH, weights, config.device)
        self.width = len(weights["conv1.bias"]) * len(self.layers)

    def __call__(self, samples: Samples) -> NDArray[np.float32]:
        """Frames by features, for a clip of any length in whole frames."""
        gain = speech_gain(samples)
        features = np.empty((len(samples) // FRAME_SAMPLES, self.width), np.float32)
        for start, end in _windows(len(features)):
            first = max(start - CONTEXT_FRAMES, 0)
            window = samples[first * FRAME_SAMPLES : (end + CONTEXT_FRAMES) * FRAME_SAMPLES]
            (encoded,) = self._network(spectra=power_spectra(window * gain))
            features[start:end] = encoded[start - first : end - first]
        return features

    def padded(self, samples: Samples, frames: int) -> NDArray[np.float32]:
        """As the decoder likes it: in one window of this many frames, which ends in silence."""
        window = np.pad(samples * speech_gain(samples), (0, frames * FRAME_SAMPLES - len(samples)))
        return self._network(spectra=power_spectra(window))[0]


def _windows(frames: int) -> Iterator[tuple[int, int]]:
    count = -(-frames // WINDOW_FRAMES)
    return ((frames * i // count, frames * (i + 1) // count) for i in range(count))
