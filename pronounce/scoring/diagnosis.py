"""What was said in place of what was expected, read from the posteriorgram."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.alignment import AlignedPhone
from pronounce.acoustics.posteriorgram import Posteriorgram
from pronounce.acoustics.rivals import NOTHING
from pronounce.scoring.result import PhoneResult, StressResult
from pronounce.text.phones import PHONES, VOWELS
from pronounce.text.script import Pronunciation, Word

# Each is a log likelihood ratio: how far the text gets the benefit of the doubt.
DOUBTFUL_MARGIN = 1.0
PASSED_MARGIN = 12.0  # speech blurs sounds that no listener would call wrong
SOUND_MARGIN = 2.0  # for another sound against none: any rival can take a single frame
ADDED_MARGIN = 6.0
STRESS_MARGIN = 3.0


def diagnose(
    phone: AlignedPhone, instead: NDArray[np.float32], after: NDArray[np.float32], doubtful: bool
) -> PhoneResult:
    result = PhoneResult(expected=phone.phone, heard=phone.phone)
    margin = DOUBTFUL_MARGIN if doubtful else PASSED_MARGIN
    rival, added = int(instead[:NOTHING].argmax()), int(after[:NOTHING].argmax())
    # A sound added after a phone also beats that phone as its rival, but by less.
    if doubtful and after[added] > max(ADDED_MARGIN, instead[rival]):
        result.added = PHONES[added]
    elif instead[NOTHING] > max(margin, instead[rival] - SOUND_MARGIN):
        result.heard, result.dropped = None, True
    elif instead[rival] > margin:
        result.heard = PHONES[rival]
    return result


def hear_stress(
    word: Word,
    pronunciation: Pronunciation,
    phones: Sequence[AlignedPhone],
    posteriorgram: Posteriorgram,
) -> StressResult | None:
    """The stressed syllable of a word that has one main stress, if it stands out clearly."""
    stresses = [syllable.stress for syllable in pronunciation.syllables]
    vowels = [phone for phone in phones if phone.phone in VOWELS]
    if len(stresses) < 2 or stresses.count(1) != 1 or len(vowels) != len(stresses):
        return None
    odds = np.array([posteriorgram.stress[vowel.start : vowel.end].mean() for vowel in vowels])
    runner_up, top = np.sort(odds)[-2:]
    heard = int(odds.argmax())
    # Natives move the stress to a secondary one ("FIFteen men"), and some words have two patterns.
    accepted = [other.syllables for other in word.pronunciations]
    allowed = any(len(other) == len(stresses) and other[heard].stress for other in accepted)
    if top - runner_up < STRESS_MARGIN or (allowed and stresses[heard] != 1):
        return None
    return StressResult(expected=stresses.index(1), heard=heard)
