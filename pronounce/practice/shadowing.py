"""Speaking along with the model: how far behind the learner is, and whose voice was recorded."""

from statistics import median

import numpy as np

from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.scoring.result import Result

# Speakers and a microphone have separate clocks, which stay in step only for a short stretch.
STRETCH = SAMPLE_RATE * 3 // 2
LONGEST_DELAY = SAMPLE_RATE * 3 // 2
BAND_HZ = (250, 3500)
ECHO = 0.1
"""Another voice reading the same words reaches about 0.05; an echoing room, 0.13 and up."""


def echo_strength(heard: Samples, played: Samples) -> float:
    """How much of what was heard is a copy of what was played, from 0 to 1.

    This is the peak of their phase-only cross-correlation. A room colours a sound but keeps its
    waveform; a person imitating it, however well, does not.
    """
    size = 1 << (2 * STRETCH + LONGEST_DELAY).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / SAMPLE_RATE)
    band = (hertz > BAND_HZ[0]) & (hertz < BAND_HZ[1])
    peaks = []
    for start in range(0, max(1, len(played) - STRETCH // 2), STRETCH):
        there = np.fft.rfft(played[start : start + STRETCH], size)
        here = np.fft.rfft(heard[start : start + STRETCH + LONGEST_DELAY], size)
        cross = here * there.conj()
        likeness = np.fft.irfft(band * cross / (np.abs(cross) + 1e-12))[:LONGEST_DELAY]
        peaks.append(float(np.abs(likeness).max() / band.mean()))
    return max(peaks)


def hears_model(heard: Samples, played: Samples) -> bool:
    chance: float = max(1, STRETCH / len(played)) ** 0.3  # a single word matches more by chance
    return echo_strength(heard, played) > ECHO * chance


def lag(take: Result, model: Result, began: float, speed: float) -> float | None:
    """Seconds behind the model, which began that far into the take and played at `speed`."""
    lags = [
        yours.start - began - theirs.start / speed
        for yours, theirs in zip(take.words, model.words, strict=False)
        if yours.start is not None and theirs.start is not None
    ]
    return round(median(lags), 2) if lags else None
