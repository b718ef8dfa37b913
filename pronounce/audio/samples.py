"""The one form that audio takes inside the program: mono float32 at 16 kHz."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]

SAMPLE_RATE = 16_000
FRAME_SAMPLES = 320
FRAME_SECONDS = FRAME_SAMPLES / SAMPLE_RATE
MAX_SECONDS = 300
BLOCK_VALUES = 2**21
"""Channels are mixed this many values at a time, so memory does not grow with their number."""
FADE_SAMPLES = 160


def faded(cut: Samples) -> Samples:
    """So that a piece cut out of a recording does not click at its ends."""
    from_edge = np.minimum(np.arange(len(cut)), np.arange(len(cut))[::-1])
    softened: Samples = cut * np.minimum(1, from_edge / FADE_SAMPLES).astype(np.float32)
    return softened
