"""The phones that were said, with no text to go by."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.posteriorgram import SILENCE
from pronounce.kernel import kernel
from pronounce.text.phones import PHONES

CHANGE_COST = 3.0
"""In nats. Without it, each passing sound between two phones would be a third."""


def likeliest_runs(phones: NDArray[np.float32]) -> list[tuple[str, slice]]:
    """Each phone with its frames."""
    runs: list[tuple[str, slice]] = []
    start = 0
    for column, run in groupby(_steadiest(np.log(phones + np.float32(1e-5))).tolist()):
        frames = slice(start, start := start + len([*run]))
        if column != SILENCE and (not runs or runs[-1][0] != PHONES[column]):
            runs.append((PHONES[column], frames))
    return runs


def likeliest_phones(phones: NDArray[np.float32]) -> tuple[str, ...]:
    return tuple(phone for phone, _ in likeliest_runs(phones))


@kernel
def _steadiest(logs: NDArray[np.float32]) -> NDArray[np.int64]:
    totals = logs.astype(np.float64)
    for frame in range(1, len(totals)):
        totals[frame] += np.maximum(totals[frame - 1], totals[frame - 1].max() - CHANGE_COST)
    path = np.empty(len(totals), np.int64)
    column = totals[-1].argmax()
    for frame in range(len(totals) - 1, -1, -1):
        if totals[frame, column] < totals[frame].max() - CHANGE_COST:
            column = totals[frame].argmax()
        path[frame] = column
    return path
