"""Saying something inside a longer phrase, and cutting it out again.

The voices learned from whole sentences. They swallow the first sound of what they are given and
let the last fade away, and in a short word that leaves little.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.audio.samples import SAMPLE_RATE, Samples

FADE_SAMPLES = SAMPLE_RATE // 100
MARGIN_SAMPLES = SAMPLE_RATE // 20
SILENT = 0.001
"""Of the peak."""


class Carrier(NamedTuple):
    """Symbols for the voices."""

    before: str = ""
    """Ends in a space. With a comma before that, there is a pause to cut at."""
    after: str = ""
    """Starts with a space, or with a comma and a space."""

    def around(self, symbols: str) -> str:
        if not self.after:
            return self.before + symbols
        if symbols[-1] in "?!" and self.after.startswith(","):
            return self.before + symbols + self.after[1:]
        return self.before + symbols.rstrip(".?!,;:") + self.after

    def cut_from(self, samples: Samples, starts: NDArray[np.int64]) -> Samples:
        """`starts` has the sample at which each symbol of the whole phrase starts."""
        if not any(self):
            return samples
        first, start, end = len(self.before), 0, len(samples)
        if self.before.endswith(", "):
            start = _quiet_moments(samples, starts[first - 2], starts[first])[-1]
        elif self.before:
            start = starts[first - 1]
        space = len(starts) - len(self.after.removeprefix(","))
        if self.after.startswith(","):  # the comma itself may hold the release of a t or k
            end = _quiet_moments(samples, starts[space], starts[space + 1])[0]
        elif self.after:
            end = starts[space]
        from_edge = np.minimum(np.arange(end - start), np.arange(end - start)[::-1])
        faded = samples[start:end] * np.minimum(1, from_edge / FADE_SAMPLES)
        return np.pad(faded, MARGIN_SAMPLES).astype(np.float32)


def _quiet_moments(samples: Samples, start: int, end: int) -> NDArray[np.intp]:
    """The quietest in a pause, and any others that are silent."""
    power = np.convolve(samples[start:end] ** 2, np.ones(FADE_SAMPLES) / FADE_SAMPLES, "valid")
    silent = (SILENT * np.abs(samples).max()) ** 2
    return start + FADE_SAMPLES // 2 + np.flatnonzero(power <= max(power.min(), silent))
