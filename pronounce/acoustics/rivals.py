"""What else could have been said in each phone's place, or after it.

Each rival is aligned afresh between the phone's neighbours, so the comparison does not depend on
the frames that the expected phone happened to be squeezed into.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray

from pronounce.acoustics.alignment import FILLER, Alignment
from pronounce.acoustics.posteriorgram import SILENCE, Hearing

NOTHING = SILENCE
"""The column for no sound at all."""
NEIGHBOUR_FRAMES = 12
CLEARLY_WRONG = 5.0


@dataclass(frozen=True)
class Rivals:
    """For each phone that was read, log likelihood ratios against the text, by column."""

    instead: NDArray[np.float32]
    after: NDArray[np.float32]


def weigh_rivals(alignment: Alignment, hearing: Hearing) -> Rivals:
    spans = np.array([(p.start, p.end) for p in alignment.phones if p.read], np.int64).reshape(
        -1, 2
    )
    # A frame of silence at each end gives the first and last phones their neighbours.
    scores = np.zeros((len(alignment.columns) + 2, FILLER + 1), np.float32)
    scores[1:-1, :-1] = hearing.log_phones
    scores[[0, -1], :SILENCE] = -20
    columns = np.concatenate([[SILENCE], alignment.columns, [SILENCE]])
    spans += 1
    neighbours = columns[spans + np.array([-1, 0])]
    instead, _ = _weigh(scores, columns, spans, neighbours)

    # A wrong sound spills into the phones beside it. Weigh those again beside what was heard.
    rival, odds = instead[:, :NOTHING].argmax(1), instead[:, :NOTHING].max(1)
    touching = spans[:-1, 1] == spans[1:, 0]
    touching &= np.maximum(odds[:-1], odds[1:]) > CLEARLY_WRONG
    left_wrong = touching & (odds[:-1] > odds[1:])
    right_wrong = touching & (odds[1:] > odds[:-1])
    neighbours[1:, 0][left_wrong] = rival[:-1][left_wrong]
    neighbours[:-1, 1][right_wrong] = rival[1:][right_wrong]
    return Rivals(*_weigh(scores, columns, spans, neighbours))


@njit(cache=True, nogil=True)
def _weigh(
    scores: NDArray[np.float32],
    columns: NDArray[np.int64],
    spans: NDArray[np.int64],
    neighbours: NDArray[np.int64],
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    instead = np.empty((len(spans), NOTHING + 1), np.float32)
    after = np.empty_like(instead)
    for i in range(len(spans)):
        (start, end), (left, right) = spans[i], neighbours[i]
        first, last, own = start - 1, end + 1, columns[start]
        earliest, latest = (
            max(start - NEIGHBOUR_FRAMES, 0),
            min(end + NEIGHBOUR_FRAMES, len(columns)),
        )
        while first > earliest and columns[first - 1] == columns[first] != FILLER:
            first -= 1
        while last < latest and columns[last] == columns[end] != FILLER:
            last += 1
        between = _between(scores[first:last], left, right)
        instead[i] = between - between[own]
        between = _between(scores[start:last], own, right)
        after[i] = np.maximum(between - between[NOTHING], -50)
    return instead, after


@njit(cache=True, nogil=True)
def _between(scores: NDArray[np.float32], left: int, right: int) -> NDArray[np.float64]:
    """The best score of the frames as left, then each phone or nothing, then right."""
    in_left = scores[0, left]
    in_middle, in_right = np.full(NOTHING + 1, -1e9), np.full(NOTHING + 1, -1e9)
    for frame in scores[1:]:
        in_middle[NOTHING] = in_left
        for column in range(NOTHING + 1):
            in_right[column] = max(in_right[column], in_middle[column]) + frame[right]
            in_middle[column] = max(in_middle[column], in_left) + frame[column]
        in_left += frame[left]
    return in_right
