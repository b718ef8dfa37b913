"""Speech, and the models that listen to it. Each thing is worked out lazily, and once."""

import hashlib
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.cache import Arrays, Cache
from pronounce.acoustics.encoder import Encoder
from pronounce.acoustics.extra_speech import EXTRA_SPEECH_FILE
from pronounce.acoustics.loudness import frame_levels, trim
from pronounce.acoustics.network import Network
from pronounce.acoustics.posteriorgram import Listeners, Posteriorgram
from pronounce.acoustics.pretrained import VOICES
from pronounce.acoustics.stress import STRESS_FILE
from pronounce.acoustics.voices import Voice
from pronounce.audio.pitch import semitones
from pronounce.audio.samples import FRAME_SAMPLES, Samples
from pronounce.config import Config
from pronounce.lazy import lazy
from pronounce.paths import cache_dir
from pronounce.progress import Progress
from pronounce.text.script import Script
from pronounce.text.voice_symbols import voice_symbols


@dataclass(frozen=True)
class Acoustics:
    encoder: Encoder
    listeners: Listeners
    extra_speech: Network | None
    stress: Network | None
    """These two are None only while they are being trained."""
    weights_id: str
    voices: Mapping[str, Voice]
    cache: Cache

    @classmethod
    def load(cls, models: Path, weights_id: str, config: Config, progress: Progress) -> "Acoustics":
        kept = Cache(cache_dir() / "references")
        return cls(
            Encoder(models, config, progress),
            Listeners(models),
            Network(models / EXTRA_SPEECH_FILE),
            Network(models / STRESS_FILE),
            weights_id,
            model_voices(kept, config, progress),
            kept,
        )

    def model_readings(self, script: Script) -> list["Reference"]:
        symbols = voice_symbols(script)

        @cache
        def said() -> dict[str, Samples]:
            """If one voice has yet to say it, so have the others: let them speak side by side."""
            with ThreadPoolExecutor() as pool:
                readings = pool.map(lambda voice: voice.say(symbols), self.voices.values())
                return dict(zip(self.voices, readings, strict=True))

        def reading(name: str) -> Reference:
            return Reference(self, (name, symbols), lambda: said()[name])

        return [reading(name) for name in self.voices]

    def recorded_reading(self, samples: Samples) -> "Reference":
        return Reference(self, hashlib.sha256(samples.tobytes()).hexdigest(), lambda: samples)


def model_voices(kept: Cache, config: Config, progress: Progress) -> dict[str, Voice]:
    return {name: Voice(files, kept, config, progress) for name, files in VOICES.items()}


class Speech:
    """A recording without the silence at its ends."""

    acoustics: Acoustics
    samples: Samples
    """Mono, at 16 kHz, in whole frames of 20 ms."""

    @property
    def frames(self) -> int:
        return len(self.samples) // FRAME_SAMPLES

    @lazy
    def features(self) -> NDArray[np.float32]:
        """Frames by the encoder's features."""
        return self.acoustics.encoder(self.samples)

    @lazy
    def posteriorgram(self) -> Posteriorgram:
        return self.acoustics.listeners(self.features)

    @lazy
    def levels(self) -> NDArray[np.float32]:
        """Each frame's loudness, in dB of full scale."""
        return frame_levels(self.samples)

    @lazy
    def pitch(self) -> NDArray[np.float64]:
        """Each frame's, in semitones around the speaker's median; NaN where there is none."""
        return semitones(self.samples)


class Reference(Speech):
    """A reading to compare with: a model voice's, or a recording that the user gave."""

    def __init__(self, acoustics: Acoustics, identity: object, make: Callable[[], Samples]) -> None:
        self.acoustics, self._identity, self._make = acoustics, identity, make

    @lazy
    def samples(self) -> Samples:  # type: ignore[override]
        return trim(self._make())[0]

    def remember(self, key: object, work: Callable[[Speech], Arrays]) -> Arrays:
        """What `work` makes of this reading, kept on disk so that next time it is not even heard.

        The key's repr names the work and its settings.
        """
        whole_key = (self.acoustics.weights_id, self._identity, key)
        # On a copy, so that its features, 12 MB a minute, are freed as soon as the work is done.
        return self.acoustics.cache.get(whole_key, lambda: work(copy(self)))
