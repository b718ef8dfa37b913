"""Dynamic time warping under the Bhattacharyya distance, on the sparse form."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.plugin import kernel
from pronounce_dtw.sparse import Sparse

BAND = 750
"""How far the path may stray from an even pace, in frames. Within 15 s of speech it is exact."""

DIAGONAL, TAKE_MOVES, MODEL_MOVES = 0, 1, 2


class Warp(NamedTuple):
    distance: float
    """The path's cost, with diagonal steps counted twice, over both lengths together."""
    costs: NDArray[np.float32]
    """The mean cost along the path at each of the take's frames."""


def warp(take: Sparse, model: Sparse, epsilon: float, band: int = BAND) -> Warp:
    """A coefficient of 0 counts as `epsilon`, or frames with no class in common would be
    infinitely far apart."""
    # A take far shorter than the model needs a band as wide as its stride.
    band = max(band, len(model.classes) // max(len(take.classes) - 1, 1))
    rows = (take.classes, take.unit_roots(), model.classes, model.unit_roots())
    return Warp(*_warp(*rows, np.float32(epsilon), band))


@kernel
def _index(
    classes: NDArray[np.uint16], roots: NDArray[np.float32], class_count: int
) -> tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.float32]]:
    """An inverted index: where each class's entries begin, then their frames and their roots."""
    starts = np.zeros(class_count + 1, np.int64)
    for t, k in np.ndindex(*classes.shape):
        starts[classes[t, k] + 1] += roots[t, k] > 0
    starts = starts.cumsum()
    frames, values = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32)
    free = starts.copy()
    for t, k in np.ndindex(*classes.shape):
        if roots[t, k] > 0:
            frames[free[classes[t, k]]], values[free[classes[t, k]]] = t, roots[t, k]
            free[classes[t, k]] += 1
    return starts, frames, values


@kernel
def _warp(
    classes: NDArray[np.uint16],
    roots: NDArray[np.float32],
    model_classes: NDArray[np.uint16],
    model_roots: NDArray[np.float32],
    epsilon: np.float32,
    band: int,
) -> tuple[float, NDArray[np.float32]]:
    n, m = len(classes), len(model_classes)
    class_count = int(max(classes.max(), model_classes.max())) + 1
    starts, frames, values = _index(model_classes, model_roots, class_count)
    cursors, width, worst = starts.copy(), min(2 * band + 1, m), -np.log(epsilon)
    lows = np.minimum(np.maximum(np.arange(n) * (m - 1) // max(n - 1, 1) - band, 0), m - width)
    steps, overlap = np.empty((n, width), np.uint8), np.zeros(m, np.float32)
    above, totals = np.full(m + 1, np.inf), np.full(m + 1, np.inf)  # frame j is at j + 1
    above[0] = 0
    for i in range(n):
        low, high = lows[i], lows[i] + width
        for k in range(classes.shape[1]):
            if roots[i, k] == 0:
                continue
            shared = classes[i, k]
            while cursors[shared] < starts[shared + 1] and frames[cursors[shared]] < low:
                cursors[shared] += 1
            for entry in range(cursors[shared], starts[shared + 1]):
                if frames[entry] >= high:
                    break
                overlap[frames[entry]] += roots[i, k] * values[entry]
        totals[low] = np.inf
        for j in range(low, high):
            cost = -np.log(overlap[j]) if overlap[j] > 0 else worst
            best, step = above[j] + cost, DIAGONAL
            if above[j + 1] < best:
                best, step = above[j + 1], TAKE_MOVES
            if totals[j] < best:
                best, step = totals[j], MODEL_MOVES
            totals[j + 1], steps[i, j - low], overlap[j] = best + cost, step, 0
        above, totals = totals, above

    costs, visits = np.zeros(n, np.float32), np.zeros(n, np.float32)
    dense = np.zeros(class_count, np.float32)
    i, j = n - 1, m - 1
    while i >= 0:
        coefficient = _coefficient(classes[i], roots[i], model_classes[j], model_roots[j], dense)
        costs[i] -= np.log(coefficient if coefficient > 0 else float(epsilon))
        visits[i] += 1
        step = steps[i, j - lows[i]]
        i, j = i - (step != MODEL_MOVES), j - (step != TAKE_MOVES)
    return max(above[m], 0) / (n + m), costs / visits


@kernel
def _coefficient(
    classes: NDArray[np.uint16],
    roots: NDArray[np.float32],
    other_classes: NDArray[np.uint16],
    other_roots: NDArray[np.float32],
    zeros: NDArray[np.float32],
) -> float:
    """Of one pair of frames. Cheaper, along one path, than keeping the cost of every pair."""
    for k in range(len(classes)):
        zeros[classes[k]] += roots[k]
    total = 0.0
    for k in range(len(other_classes)):
        total += zeros[other_classes[k]] * other_roots[k]
    for k in range(len(classes)):
        zeros[classes[k]] = 0
    return total
