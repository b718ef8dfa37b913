"""What was said in place of what was expected, read from the posteriorgram."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.alignment import AlignedPhone
from pronounce.acoustics.posteriorgram import Posteriorgram
from pronounce.acoustics.rivals import NOTHING
from pronounce.scoring.result import PhoneResult, StressResult
from pronounce.text.phones import PHONES, VOWELS
from pronounce.text.script import Pronunciation

# Each is a log likelihood ratio: how far the text gets the benefit of the doubt.
HEARD_MARGIN = 2.0
SOUND_MARGIN = 2.0  # for another sound against none: any rival can take a single frame
ADDED_MARGIN = 12.0
STRESS_MARGIN = 6.0


def diagnose(
    phone: AlignedPhone, instead: NDArray[np.float32], after: NDArray[np.float32]
) -> PhoneResult:
    result = PhoneResult(expected=phone.phone, heard=phone.phone)
    rival = int(instead[:NOTHING].argmax())
    if instead[NOTHING] > max(HEARD_MARGIN, instead[rival] - SOUND_MARGIN):
        result.heard, result.dropped = None, True
    elif instead[rival] > HEARD_MARGIN:
        result.heard = PHONES[rival]
    added = int(after[:NOTHING].argmax())
    if after[added] > ADDED_MARGIN and result.heard == phone.phone:
        result.added = PHONES[added]
    return result


def hear_stress(
    pronunciation: Pronunciation, phones: Sequence[AlignedPhone], posteriorgram: Posteriorgram
) -> StressResult | None:
    """The stressed syllable of a word that has one main stress, if it stands out clearly."""
    stresses = [syllable.stress for syllable in pronunciation.syllables]
    vowels = [phone for phone in phones if phone.phone in VOWELS]
    if len(stresses) < 2 or stresses.count(1) != 1 or len(vowels) != len(stresses):
        return None
    odds = np.array([posteriorgram.stress[vowel.start : vowel.end].mean() for vowel in vowels])
    runner_up, top = np.sort(odds)[-2:]
    if top - runner_up < STRESS_MARGIN:
        return None
    return StressResult(expected=stresses.index(1), heard=int(odds.argmax()))
