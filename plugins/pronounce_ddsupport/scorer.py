import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from pronounce import Attempt, Scorer, Verdict
from pronounce.acoustics.weights import load_head
from pronounce.lazy import lazy
from pronounce.scoring.layers import alone
from pronounce_ddsupport.network import FRAMES_PER_STEP, Jury, stacked_frames

POINTS_PER_DISTANCE = 60
FLAG_LOGIT = -1.2
"""Reported as a difference of 0.5. On held-out learners, two flags in three are right here."""
NATIVE_LOGIT = 0.7
"""Reported as a probability of 0.5: fluent speakers of other accents lie above 0."""
PUBLISHED_FLAG_WEIGHT = 2.0  # times an even share of the attention
MAP_DIRECTION = 0.85 * math.pi


class DDSupportScorer(Scorer):
    name = "ddsupport"
    summary = "Flags from a classifier's attention, and a learned distance on the map"
    needs_text = True

    @dataclass(frozen=True)
    class Settings:
        """For training only."""

        members: int = 6
        epochs: float = 6
        published: bool = False
        """Train as the paper does: without the text and without the experts' marks."""

    def __init__(self, settings: Settings, models: Path) -> None:
        super().__init__(settings, models)
        self.file = models / "ddsupport.safetensors"
        if self.file.exists():
            self.needs_text = not self.jury.published

    @lazy
    def jury(self) -> Jury:
        return load_head(self.file, Jury)

    def score(self, attempt: Attempt) -> Verdict:
        published = self.jury.published
        evidence = stacked_frames(attempt.features) if published else attempt.evidence
        attention, native, embedding = (part[0] for part in self.jury(alone(evidence)))
        distance = float(embedding.norm())
        score = max(100 - POINTS_PER_DISTANCE * distance, 0)
        angle = MAP_DIRECTION + math.atan2(float(embedding @ self.jury.bearing), distance)
        if not published:
            # Words left out are part of how far the take is from the model.
            distance += score * (1 - attempt.alignment.completeness) / POINTS_PER_DISTANCE
        return Verdict(
            score=score,
            difference=(_plain_attention if published else _marked_attention)(attempt, attention),
            point=(distance * math.cos(angle), distance * math.sin(angle)),
            details={
                "native_probability": float((native - NATIVE_LOGIT).sigmoid()),
                "distance": distance,
            },
        )

    def train(self, workshop: Any) -> None:
        from pronounce_ddsupport.training import train_jury

        train_jury(workshop, self.file, **asdict(self.settings))


def _marked_attention(attempt: Attempt, logits: Tensor) -> NDArray[np.float64]:
    """Each logit's own sigmoid: a softmax would point somewhere even in perfect speech."""
    alignment = attempt.alignment
    return alignment.per_frame(alignment.per_phone((logits - FLAG_LOGIT).sigmoid().numpy()))


def _plain_attention(attempt: Attempt, logits: Tensor) -> NDArray[np.float64]:
    weights = logits.softmax(0).double().numpy() * len(logits)
    frames = np.repeat(weights / (weights + PUBLISHED_FLAG_WEIGHT), FRAMES_PER_STEP)
    return np.pad(frames, (0, attempt.frames - len(frames)))
