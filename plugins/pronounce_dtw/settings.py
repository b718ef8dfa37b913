"""What the scorer and its training share."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from pronounce.plugin import for_training

MODEL_FILE, CALIBRATION_FILE = "dtw.onnx", "dtw.json"


@dataclass(frozen=True)
class DtwSettings:
    classes: Annotated[int, msgspec.Meta(ge=0)] = 30
    """The paper's N: how many classes each frame keeps. 0 keeps all."""
    epsilon: Annotated[float, msgspec.Meta(gt=0, lt=1)] = 1e-4
    """What two frames with no class in common are taken to share."""
    pauses: Annotated[float, msgspec.Meta(ge=0)] = 0.25
    """The cost of pausing longer than the model, as a share of a wrong frame's."""
    rounded: bool = True
    """Keep each class in three bytes. The paper does not round."""
    epochs: float = for_training(4)


class Calibration(msgspec.Struct):
    """From costs to the scales that all scorers share."""

    distances: tuple[float, float]
    """Those that earn a score of 100 and of 0."""
    flag_cost: float
