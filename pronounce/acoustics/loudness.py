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
    """The first frame worth encoding, and the one after the last. Either may lie off the end."""
    audible = levels > speech_level(levels) - AUDIBLE_DB
    sustained = np.flatnonzero(audible[:-2] & audible[1:-1] & audible[2:])
    if not len(sustained):
        return 0, len(levels)
    return int(sustained[0]) - MARGIN_FRAMES, int(sustained[-1]) + 3 + MARGIN_FRAMES


def trim(samples: Samples) -> tuple[Samples, int]:
    """The speech in whole frames, and the frame of the recording at which it starts.

    A tightly cut recording is given the same margins as any other, in silence, and then starts
    at a negative frame.
    """
    first, end = speech_span(frame_levels(samples))
    kept = samples[max(first, 0) * FRAME_SAMPLES : end * FRAME_SAMPLES]
    speech = np.zeros((end - first) * FRAME_SAMPLES, np.float32)
    if len(kept):  # less its offset, which would make a step against the silence
        speech[max(-first, 0) * FRAME_SAMPLES :][: len(kept)] = kept - kept.mean()
    return speech, first
