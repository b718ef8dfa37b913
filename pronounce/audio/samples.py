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
