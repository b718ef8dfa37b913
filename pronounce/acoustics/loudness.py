"""How loud a recording is over time, and where in it the speech lies.

Every measure is relative to the speech itself, so that gain, silence at either end and a
telephone's narrow band leave it unchanged.
"""

import numpy as np
from numpy.typing import NDArray

from pronounce.audio.samples import FRAME_SAMPLES, Samples

SPEECH_BAND = slice(4, 72)  # 200 to 3,600 Hz
LOUD_FRAMES = 10  # longer than a click or a knock
AUDIBLE_DB = 28
MARGIN_FRAMES = 12  # room for a weak sound, like f or a final s
WINDOW = np.hanning(FRAME_SAMPLES).astype(np.float32)


def frame_levels(samples: Samples) -> NDArray[np.float32]:
    """Each whole frame's power in the speech band, in dB of full scale."""
    frames = samples[: len(samples) - len(samples) % FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    band = np.fft.rfft(frames * WINDOW)[:, SPEECH_BAND]
    power = (band.real**2 + band.imag**2).sum(1) * 2 / (FRAME_SAMPLES * (WINDOW**2).sum())
    levels: NDArray[np.float32] = (10 * np.log10(power + 1e-12)).astype(np.float32)
    return levels


def speech_level(levels: NDArray[np.float32]) -> float:
    """The level of the loud vowels."""
    return float(np.sort(levels)[-LOUD_FRAMES:].mean()) if len(levels) else -120.0


def speech_span(levels: NDArray[np.float32]) -> tuple[int, int]:
    """The first frame worth encoding, and the one after the last."""
    audible = levels > speech_level(levels) - AUDIBLE_DB
    sustained = np.flatnonzero(audible[:-2] & audible[1:-1] & audible[2:])
    if not len(sustained):
        return 0, len(levels)
    first, last = int(sustained[0]), int(sustained[-1]) + 3
    return max(first - MARGIN_FRAMES, 0), min(last + MARGIN_FRAMES, len(levels))


def trim(samples: Samples) -> tuple[Samples, int]:
    """The speech in whole frames, and how many frames were cut before it."""
    first, end = speech_span(frame_levels(samples))
    return samples[first * FRAME_SAMPLES : end * FRAME_SAMPLES], first
