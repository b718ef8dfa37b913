"""From the attention's logits to the odds of a flag."""

import math

import numpy as np
from numpy.typing import NDArray

from pronounce.plugin import Attempt

FLAG_LOGIT = -1.1
"""On held-out learners, three flags in five are right here."""
ALONE_WEIGHT, ALONE_LOGIT = 0.5, 1.45
RECURRING_WEIGHT = 1.75
MOST_DOUBT = 4
CHANCE_DOUBT = 4
USUAL_HAZE, HAZE_WEIGHT = 0.45, 4


def flag_logits(
    attempt: Attempt, attention: NDArray[np.float32], native: float
) -> NDArray[np.floating]:
    """Each phone's own: a softmax would point somewhere even in perfect speech.

    The attention learnt from marks on short sentences, whose experts let a mild accent pass. Where
    a listener would not, the listeners' doubt counts too.
    """
    doubts = attempt.diagnosis.doubts
    if len(attempt.script.words) == 1:  # no sentence helps to tell which word it was
        return attention + ALONE_WEIGHT * doubts - ALONE_LOGIT
    # When someone who sounds like a native is hard to hear throughout, it is the microphone.
    haze = max(attempt.evidence.haze - USUAL_HAZE, 0) * (1 + math.tanh(native + 1)) / 2
    recurring = _recurring(attempt.evidence.phones, doubts)
    return attention + RECURRING_WEIGHT * recurring - HAZE_WEIGHT * haze - FLAG_LOGIT


def _recurring(phones: NDArray[np.int64], doubts: NDArray[np.float32]) -> NDArray[np.floating]:
    """Each phone's doubt, as far as the same phone is doubted elsewhere in the take."""
    own = doubts.clip(0, MOST_DOUBT)
    elsewhere = np.bincount(phones, own)[phones] - own - CHANCE_DOUBT
    return np.asarray(own * (2 * elsewhere / (np.bincount(phones)[phones] + 1)).clip(0, 1))
