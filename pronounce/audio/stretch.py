"""Change the speed of speech and keep its pitch, by waveform-similarity overlap-add."""

import numpy as np

from pronounce.audio.samples import Samples

HOP = 240
SEARCH = 120  # either way, which together spans one period of a low voice
WINDOW = np.hanning(2 * HOP + 1)[:-1].astype(np.float32)


def stretch(samples: Samples, speed: float) -> Samples:
    """The same speech at `speed` times its pace."""
    if speed == 1:
        return samples
    length = round(len(samples) / speed)
    source = np.pad(samples, (HOP + SEARCH, round(HOP * (4 + 2 * speed)) + 2 * SEARCH))
    stretched = np.zeros(length + 4 * HOP, np.float32)
    follows = SEARCH
    for position in range(0, length + HOP, HOP):
        earliest = round(position * speed)
        candidates = source[earliest : earliest + 2 * (HOP + SEARCH)]
        likeness = np.correlate(candidates, source[follows : follows + 2 * HOP])
        start = earliest + int(likeness.argmax())
        stretched[position : position + 2 * HOP] += WINDOW * source[start : start + 2 * HOP]
        follows = start + HOP
    return stretched[HOP : HOP + length]
