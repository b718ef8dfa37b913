"""What was said in place of what was expected, read from the posteriorgram."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.rivals import NOTHING, UNUSUAL_COST
from pronounce.scoring.attempt import Attempt
from pronounce.text.phones import PHONES

# Each is a log likelihood ratio: how far the text gets the benefit of the doubt.
DOUBTFUL_MARGIN = 0.5
ADDED_MARGIN = 4.0
CLEAR_MARGIN = 24.0
"""Past this a fault is flagged, whatever the scorers say."""


class Fault(NamedTuple):
    """The likeliest way in which a phone went wrong."""

    odds: float
    heard: str | None
    added: str | None = None


def likeliest_faults(attempt: Attempt) -> list[Fault | None]:
    """For each phone, where the listeners hear any."""
    phones, judged = attempt.alignment.phones, np.flatnonzero(attempt.alignment.judged).tolist()
    faults: list[Fault | None] = [None] * len(phones)
    for at, instead, after in zip(judged, *attempt.pooled_rivals, strict=True):
        faults[at] = _fault(phones[at].phone, instead, after)
    return faults


def _fault(phone: str, instead: NDArray[np.float32], after: NDArray[np.float32]) -> Fault | None:
    rival, added = int(instead.argmax()), int(after.argmax())
    # A sound added after a phone also beats that phone as its rival, but by less.
    if after[added] > max(ADDED_MARGIN, instead[rival] + UNUSUAL_COST):
        return Fault(float(after[added]), phone, PHONES[added])
    if instead[rival] > DOUBTFUL_MARGIN:
        return Fault(float(instead[rival]), None if rival == NOTHING else PHONES[rival])
    return None
