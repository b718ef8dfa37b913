"""How far a take is from the model: the paper's distance, with a cost for pausing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.plugin import Arrays, Attempt, InputError, Network, Speech
from pronounce_dtw.model_reading import model_reading
from pronounce_dtw.settings import DtwSettings
from pronounce_dtw.sparse import Sparse, compact
from pronounce_dtw.warp import warp

SMOOTHING = np.array([1, 2, 3, 4, 3, 2, 1]) / 16
LONGEST_PAUSE = 50


class Comparison(NamedTuple):
    distance: float
    frames: NDArray[np.bool_]
    """Those that were compared. Silent ones would only match each other."""
    costs: NDArray[np.floating]
    """One for each of those."""
    stored_bytes: int


def compare(attempt: Attempt, network: Network, settings: DtwSettings) -> Comparison:
    frames = attempt.posteriorgram.spoken
    if attempt.has_reference:
        model, paused = _recorded(attempt, settings)
    else:
        model, paused = model_reading(attempt, network, settings)
        alignment = attempt.alignment
        known = frames & (alignment.per_frame((~alignment.judged).astype(float)) == 0)
        frames = known if known.any() else frames
    take = compact(attempt.posteriorgram.states(frames), settings.classes, settings.rounded)
    distance, costs = warp(take, model, settings.epsilon)
    share = max(_paused(attempt) - paused, 0) / (len(take.classes) + len(model.classes))
    distance -= settings.pauses * share * np.log(settings.epsilon)
    return Comparison(float(distance), frames, _smooth(costs), take.stored_bytes)


def _recorded(attempt: Attempt, settings: DtwSettings) -> tuple[Sparse, int]:
    form = settings.classes, settings.rounded

    def stored(speech: Speech) -> Arrays:
        if not speech.frames or not speech.posteriorgram.spoken.any():
            raise InputError("the reference recording holds no speech")
        sparse = compact(speech.posteriorgram.states(speech.posteriorgram.spoken), *form)
        return sparse._asdict() | {"paused": np.array([_paused(speech)])}

    (reference,) = attempt.references
    model = reference.remember(("dtw", *form), stored)
    return Sparse(model["classes"], model["roots"]), int(model["paused"][0])


def _paused(speech: Speech) -> int:
    """Silent frames between the first sound and the last. One long break counts as a second."""
    gaps = np.diff(np.flatnonzero(speech.posteriorgram.spoken)) - 1
    return int(gaps.clip(max=LONGEST_PAUSE).sum())


def _smooth(costs: NDArray[np.float32]) -> NDArray[np.floating]:
    """One odd frame at the edge of a phone is no mistake."""
    return np.convolve(np.pad(costs, len(SMOOTHING) // 2, mode="edge"), SMOOTHING, "valid")
