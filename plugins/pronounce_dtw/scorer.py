from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray

from pronounce import Attempt, InputError, Scorer, Verdict
from pronounce.acoustics.cache import Arrays
from pronounce.acoustics.speech import Speech
from pronounce.acoustics.weights import load_head
from pronounce.lazy import lazy
from pronounce_dtw.sparse import Sparse, compact
from pronounce_dtw.warp import Warp, warp

SMOOTHING = np.array([1, 2, 3, 4, 3, 2, 1]) / 16
FLAG_SOFTNESS = 1.0
LONGEST_PAUSE = 50


class Calibration(torch.nn.Module):
    """From costs to the scales that all scorers share."""

    distances: torch.Tensor
    """Those that earn a score of 100 and of 0."""
    flag_cost: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("distances", torch.zeros(2))
        self.register_buffer("flag_cost", torch.zeros(()))


class DtwScorer(Scorer):
    name = "dtw"
    summary = "Distance from a model recording, by time warping of sparse posteriorgrams"

    @dataclass(frozen=True)
    class Settings:
        classes: Annotated[int, msgspec.Meta(ge=0)] = 30
        """The paper's N: how many classes each frame keeps. 0 keeps all."""
        epsilon: Annotated[float, msgspec.Meta(gt=0, lt=1)] = 1e-4
        """The least that two frames are taken to have in common."""
        pauses: Annotated[float, msgspec.Meta(ge=0)] = 0.25
        """The cost of pausing longer than the model, as a share of a wrong frame's."""

    @property
    def file(self) -> Path:
        return self.models / "dtw.safetensors"

    @lazy
    def calibration(self) -> Calibration:
        return load_head(self.file, Calibration)

    def score(self, attempt: Attempt) -> Verdict:
        take = self.compact(attempt)
        distance, costs = self.compare(take, attempt)
        excess = (costs - float(self.calibration.flag_cost)) / FLAG_SOFTNESS
        difference = np.zeros(attempt.frames)
        difference[attempt.posteriorgram.spoken] = 1 / (1 + np.exp(-excess))
        return Verdict(
            score=float(np.interp(distance, self.calibration.distances.numpy(), [100, 0])),
            difference=difference,
            details={"distance": distance, "stored_bytes": take.stored_bytes},
        )

    def compact(self, speech: Speech) -> Sparse:
        """Without its silent frames, which would only match each other."""
        if not speech.frames or not speech.posteriorgram.spoken.any():
            raise InputError("the reference recording holds no speech")
        posteriorgram = speech.posteriorgram
        return compact(posteriorgram.states(posteriorgram.spoken), self.settings.classes)

    def compare(self, take: Sparse, attempt: Attempt) -> Warp:
        """The mean distance from the references, and each frame's cost against the nearer one."""

        def stored(reference: Speech) -> Arrays:
            return self.compact(reference)._asdict() | {"paused": np.array([_paused(reference)])}

        distances, costs = [], []
        for reference in attempt.references:
            model = reference.remember((self.name, self.settings.classes), stored)
            found = warp(take, Sparse(model["classes"], model["roots"]), self.settings.epsilon)
            hesitation = max(_paused(attempt) - model["paused"][0], 0)
            share = hesitation / (len(take.classes) + len(model["classes"]))
            distances.append(
                found.distance - self.settings.pauses * share * np.log(self.settings.epsilon)
            )
            costs.append(_smooth(found.costs))
        return Warp(float(np.mean(distances)), np.min(costs, 0))

    def train(self, workshop: Any) -> None:
        from pronounce_dtw.training import calibrate

        calibrate(self, workshop)


def _paused(speech: Speech) -> int:
    """Silent frames between the first sound and the last. One long break counts as a second."""
    gaps = np.diff(np.flatnonzero(speech.posteriorgram.spoken)) - 1
    return int(gaps.clip(max=LONGEST_PAUSE).sum())


def _smooth(costs: NDArray[np.float32]) -> NDArray[np.floating]:
    """One odd frame at the edge of a phone is no mistake."""
    return np.convolve(np.pad(costs, len(SMOOTHING) // 2, mode="edge"), SMOOTHING, "valid")
