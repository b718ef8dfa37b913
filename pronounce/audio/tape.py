"""A recording in progress, which knows how loud it is and when the speaker fell silent."""

import numpy as np
from numpy.typing import NDArray

from pronounce.audio.samples import FRAME_SAMPLES, FRAME_SECONDS, MAX_SECONDS, SAMPLE_RATE, Samples

DIGITAL_SILENCE_DB = -95
ABOVE_NOISE_DB = 9
BELOW_PEAK_DB = 40
METER_RANGE_DB = 60
SPEECH_FRAMES = 4  # longer than the click of a key


class Tape:
    def __init__(self, most_seconds: int = MAX_SECONDS) -> None:
        self._samples = np.zeros(most_seconds * SAMPLE_RATE, np.float32)
        self._levels = np.zeros(len(self._samples) // FRAME_SAMPLES)
        self._length = 0
        self.is_blank = True
        """Nothing but zeros has come, as from a muted microphone."""

    def add(self, block: Samples) -> Samples:
        """Returns as much of it as there was room for."""
        first = self._length // FRAME_SAMPLES
        block = block[: len(self._samples) - self._length]
        self._samples[self._length : self._length + len(block)] = block
        self._length += len(block)
        self.is_blank = self.is_blank and not block.any()
        last = self._length // FRAME_SAMPLES
        frames = self._samples[first * FRAME_SAMPLES : last * FRAME_SAMPLES]
        power = frames.reshape(-1, FRAME_SAMPLES).var(axis=1)
        self._levels[first:last] = 10 * np.log10(power + 1e-12)
        return block

    @property
    def samples(self) -> Samples:
        """So far. Nothing is written over, so another thread may read them."""
        return self._samples[: self._length]

    @property
    def is_full(self) -> bool:
        return self._length == len(self._samples)

    @property
    def seconds(self) -> float:
        return self._length / SAMPLE_RATE

    @property
    def level(self) -> float:
        """The loudness just now, from 0 to 1."""
        return min(
            1.0, 1 + float(self._decibels[-4:].max(initial=-METER_RANGE_DB)) / METER_RANGE_DB
        )

    @property
    def speech_end(self) -> float | None:
        """When the last speech ended, judged against this room and this voice."""
        # Devices start with zeros, and noise gates give them: neither is the room's noise.
        audible = self._decibels[self._decibels > DIGITAL_SILENCE_DB]
        if len(audible) < SPEECH_FRAMES:
            return None
        threshold = max(np.percentile(audible, 10) + ABOVE_NOISE_DB, audible.max() - BELOW_PEAK_DB)
        loud = np.convolve(self._decibels > threshold, np.ones(SPEECH_FRAMES), "valid")
        runs = np.flatnonzero(loud == SPEECH_FRAMES)
        return float(runs[-1] + SPEECH_FRAMES) * FRAME_SECONDS if len(runs) else None

    @property
    def _decibels(self) -> NDArray[np.float64]:
        return self._levels[: self._length // FRAME_SAMPLES]
