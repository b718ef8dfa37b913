"""What was said in place of what was expected, and how surely."""

from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.alignment import Alignment
from pronounce.acoustics.posteriorgram import COLUMNS
from pronounce.acoustics.rivals import NOTHING, RULED_OUT, UNUSUAL_COST, Rivals
from pronounce.text.confusions import RARITY
from pronounce.text.phones import PHONES

# Each is a log likelihood ratio: how far the text gets the benefit of the doubt.
DOUBTFUL_MARGIN = 0.5
ADDED_MARGIN = 6.0
ADDED_FRAMES = 3
UNHEARD = -8.0
DOUBTS = (-1, 8)
RARE_SOUNDS_DUE = 0.8 * np.array([RARITY[phone] for phone in PHONES], np.float32)
"""For each frame. The listeners lean to common sounds, and would hear s for a native's θ."""


class Fault(NamedTuple):
    """The likeliest way in which a phone went wrong."""

    odds: float
    heard: str | None
    added: str | None = None


class Diagnosis(NamedTuple):
    """Of each phone that is judged."""

    faults: list[Fault | None]
    doubts: NDArray[np.float32]
    """The odds of a fault, evened out for length. Natives' are mostly under 2."""


def diagnose(alignment: Alignment, rivals: Rivals, endings: Mapping[int, str]) -> Diagnosis:
    """`endings` are those that were added as whole syllables, by their first frame."""
    phones = [*compress(alignment.phones, alignment.judged)]
    lengths = np.array([phone.end - phone.start for phone in phones], np.float32)
    own = RARE_SOUNDS_DUE[[COLUMNS[phone.phone] for phone in phones]]
    instead = rivals.instead.copy()
    instead[:, :NOTHING] += lengths[:, None] * (RARE_SOUNDS_DUE - own[:, None])
    instead[rivals.instead <= RULED_OUT] = RULED_OUT
    odds = np.maximum(instead.max(1), rivals.after.max(1) - ADDED_MARGIN)
    # Leaning to rare sounds may choose among those that were heard, but may not invent one.
    instead[rivals.instead < UNHEARD] = RULED_OUT
    # A sound added after a phone also beats that phone as its rival, but by less.
    added = rivals.after.max(1) > np.maximum(rivals.instead.max(1) + UNUSUAL_COST, ADDED_MARGIN)
    faults: list[Fault | None] = []
    for row, phone in enumerate(phones):
        rival, extra = (
            int(instead[row].argmax()),
            int((rivals.after[row, :NOTHING] + ADDED_FRAMES * RARE_SOUNDS_DUE).argmax()),
        )
        is_a_word = len(alignment.pronunciations[phone.word].phones) == 1
        if is_a_word and lengths[row] == 1 and rivals.instead[row, NOTHING] > 0:
            faults.append(Fault(np.inf, None))  # nobody says a word in 20 ms
        elif phone.end in endings:
            faults.append(Fault(np.inf, phone.phone, endings[phone.end]))
        elif added[row]:
            faults.append(Fault(float(rivals.after[row, extra]), phone.phone, PHONES[extra]))
        elif (strongest := float(instead[row, rival])) > DOUBTFUL_MARGIN:
            faults.append(Fault(strongest, None if rival == NOTHING else PHONES[rival]))
        else:
            faults.append(None)
    return Diagnosis(faults, (odds / np.sqrt(lengths + 3)).clip(*DOUBTS))
