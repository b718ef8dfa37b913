"""What the scorer and its training share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pronounce.plugin import Evidence, for_training

FILE = "ddsupport.onnx"
POINTS_PER_DISTANCE = 60
FRAMES_PER_STEP = 4


@dataclass(frozen=True)
class DDSupportSettings:
    members: int = for_training(6)
    epochs: float = for_training(6)
    published: bool = for_training(False)
    """Train as the paper does: without the text and without the experts' marks."""


def stacked_frames(features: NDArray[np.float32]) -> Evidence:
    """The paper's input: runs of the encoder's frames joined into steps, with no text."""
    steps = len(features) // FRAMES_PER_STEP
    nothing = np.zeros((steps, 0), np.float32)
    stacked = features[: steps * FRAMES_PER_STEP].reshape(steps, -1)
    return Evidence(np.zeros(steps, np.int64), nothing, nothing, stacked)
