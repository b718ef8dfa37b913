import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pronounce.plugin import Attempt, Network, Scorer, Verdict, lazy
from pronounce_ddsupport.flags import flag_logits
from pronounce_ddsupport.settings import (
    FILE,
    FRAMES_PER_STEP,
    POINTS_PER_DISTANCE,
    DDSupportSettings,
    stacked_frames,
)

PUBLISHED_FLAG_WEIGHT = 0.3
MAP_DIRECTION = 0.85 * math.pi


class DDSupportScorer(Scorer):
    name = "ddsupport"
    summary = "Flags from a classifier's attention, and a learned distance on the map"
    needs_text = True
    trainer = "pronounce_ddsupport.training:train"
    Settings = DDSupportSettings  # type: ignore[assignment]

    def __init__(self, settings: DDSupportSettings, models: Path) -> None:
        super().__init__(settings, models)
        if (models / FILE).exists():
            self.needs_text = not self.network.about["published"]

    @lazy
    def network(self) -> Network:
        return Network(self.models / FILE)

    def score(self, attempt: Attempt) -> Verdict:
        published, bearing = self.network.about["published"], self.network.about["bearing"]
        evidence = stacked_frames(attempt.features) if published else attempt.evidence
        attention, native, embedding = self.network(**evidence._asdict())
        distance = math.hypot(*embedding)
        score = max(100 - POINTS_PER_DISTANCE * distance, 0)
        angle = MAP_DIRECTION + math.atan2(float(embedding @ bearing), distance)
        if published:
            difference = _plain_attention(attempt, attention)
        else:
            difference = _marked_attention(attempt, attention, float(native))
            # Words left out are part of how far the take is from the model.
            distance += score * (1 - attempt.alignment.completeness) / POINTS_PER_DISTANCE
        return Verdict(
            score=score,
            difference=difference,
            point=(distance * math.cos(angle), distance * math.sin(angle)),
            details={
                "native_probability": float(_sigmoid(native)),
                "distance": distance,
            },
        )


def _sigmoid(logits: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def _marked_attention(
    attempt: Attempt, logits: NDArray[np.float32], native: float
) -> NDArray[np.float64]:
    alignment, odds = attempt.alignment, flag_logits(attempt, logits, native)
    return alignment.per_frame(alignment.per_judged_phone(_sigmoid(odds)))


def _plain_attention(attempt: Attempt, logits: NDArray[np.float32]) -> NDArray[np.float64]:
    weights = np.exp(logits - logits.max(), dtype=np.float64)
    weights /= weights.sum()
    frames = np.repeat(weights / (weights + PUBLISHED_FLAG_WEIGHT), FRAMES_PER_STEP)
    return np.pad(frames, (0, attempt.frames - len(frames)))
