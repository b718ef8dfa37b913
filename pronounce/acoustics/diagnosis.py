"""What was said in place of what was expected, and how surely."""

from collections.abc import Mapping, Sequence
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
CLEAR_MARGIN = 45.0
CLEAR_S_FOR_TH = 12.0
UNHEARD = -8.0
DOUBTS = (-1, 8)
RARE_SOUNDS_DUE = 0.8 * np.array([RARITY[phone] for phone in PHONES], np.float32)
"""For each frame. The listeners lean to common sounds, and would hear s for a native's θ."""


class Fault(NamedTuple):
    """The likeliest way in which a phone went wrong."""

    heard: str | None
    added: str | None = None
    clear: bool = False
    """So plain that it is flagged, whatever the scorers say."""


class Diagnosis(NamedTuple):
    """Of each phone that is judged."""

    faults: list[Fault | None]
    doubts: NDArray[np.float32]
    """The odds of a fault, evened out for length. Natives' are mostly under 2."""


def diagnose(
    alignment: Alignment, rivals: Rivals, by_listener: Sequence[Rivals], endings: Mapping[int, str]
) -> Diagnosis:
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
    # The experts often pass s for θ, and the listeners that learnt most from them do too.
    hissed = np.minimum(*(by_listener[n].instead[:, COLUMNS["S"]] for n in (1, -1)))
    faults: list[Fault | None] = []
    for row, phone in enumerate(phones):
        rival, dropped = int(instead[row].argmax()), float(instead[row, NOTHING])
        is_a_word = len(alignment.pronunciations[phone.word].phones) == 1
        if is_a_word and lengths[row] == 1 and dropped > 0:
            faults.append(Fault(None, clear=True))  # nobody says a word in 20 ms
        elif phone.end in endings:
            faults.append(Fault(phone.phone, endings[phone.end], clear=True))
        elif phone.phone == "TH" and hissed[row] > CLEAR_S_FOR_TH:
            faults.append(Fault("S", clear=True))
        elif added[row]:
            extra = int((rivals.after[row, :NOTHING] + ADDED_FRAMES * RARE_SOUNDS_DUE).argmax())
            faults.append(
                Fault(phone.phone, PHONES[extra], rivals.after[row, extra] > CLEAR_MARGIN)
            )
        elif instead[row, rival] <= DOUBTFUL_MARGIN:
            faults.append(None)
        elif rival == NOTHING:
            faults.append(Fault(None, clear=dropped > CLEAR_MARGIN))
        else:
            faults.append(Fault(PHONES[rival]))
    return Diagnosis(faults, (odds / np.sqrt(lengths + 3)).clip(*DOUBTS))
