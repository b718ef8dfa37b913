"""What else could have been said in each phone's place, or after it.

Each rival is aligned afresh between the phone's neighbours, so the comparison does not depend on
the frames that the expected phone happened to be squeezed into.
"""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.alignment import FILLER, Alignment
from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE, Hearing
from pronounce.kernel import kernel
from pronounce.text.confusions import CONFUSABLE, VOWEL_LIKE
from pronounce.text.phones import VOWELS

NOTHING = SILENCE
"""The column for no sound at all."""
NEIGHBOUR_FRAMES = 12
CLEARLY_WRONG = 5.0
UNUSUAL_COST = 4.0
RULED_OUT = -50.0


def _costs() -> NDArray[np.float32]:
    """Of naming each sound, or none, in each phone's place: none for the usual confusions."""
    vowel = np.arange(NOTHING) < len(VOWELS)
    costs = np.zeros((NOTHING, NOTHING + 1), np.float32)
    costs[:, :NOTHING] = np.where(vowel[:, None] == vowel, UNUSUAL_COST, np.inf)
    for pairs, cost in ((VOWEL_LIKE, UNUSUAL_COST), (CONFUSABLE, 0)):
        for one, other in ([COLUMNS[phone] for phone in pair.split()] for pair in pairs):
            costs[one, other] = costs[other, one] = cost
    np.fill_diagonal(costs, np.inf)
    return costs


COSTS = _costs()


class Rivals(NamedTuple):
    """For each phone that is judged, log likelihood ratios against the text, by column."""

    instead: NDArray[np.float32]
    after: NDArray[np.float32]


def weigh_rivals(alignment: Alignment, hearing: Hearing) -> Rivals:
    spans = np.array([(p.start, p.end) for p in alignment.phones], np.int64)[alignment.judged]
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


def pool_rivals(alignment: Alignment, by_listener: Sequence[Rivals]) -> Rivals:
    """The listeners' mean, with only the faults that a teacher would name.

    The last listener is left out: it reads the top layer, which mends sounds from their context.
    """
    instead, after = (np.mean([*part][:-1], 0) for part in zip(*by_listener, strict=True))
    phones = [*compress(alignment.phones, alignment.judged)]
    own, rows = np.array([COLUMNS[phone.phone] for phone in phones]), np.arange(len(phones))
    instead -= COSTS[own]
    # To say a neighbour's sound in its place is to drop it, and to add one is only to hold it.
    columns = np.r_[alignment.columns, SILENCE].clip(max=SILENCE)
    left, right = columns[np.array([(phone.start - 1, phone.end) for phone in phones])].T
    dropped = instead[:, NOTHING].copy()
    instead[rows, left] = instead[rows, right] = after[rows, own] = after[rows, right] = RULED_OUT
    instead[:, NOTHING], after[:, NOTHING] = dropped, RULED_OUT
    # A vowel after a vowel is one vowel said long or unsteadily.
    after[own < len(VOWELS), : len(VOWELS)] = RULED_OUT
    return Rivals(instead.clip(min=RULED_OUT), after)


@kernel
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


@kernel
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
