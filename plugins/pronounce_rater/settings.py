"""What the scorer and its training share."""

from dataclasses import dataclass

from pronounce.plugin import for_training

FILE = "rater.onnx"


@dataclass(frozen=True)
class RaterSettings:
    members: int = for_training(6)
    epochs: float = for_training(7)
