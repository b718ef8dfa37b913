"""How sounds are written: in IPA or, where only ASCII will do, in ARPAbet.

The screen's first paint does not wait for the text package, so that is imported on first use.
"""

import re
from collections.abc import Sequence
from functools import cache

from pronounce.scoring.result import WordResult

STRESS_MARKS = {1: "ˈ", 2: "ˌ"}
SCHWA = "AX"


def transcribe(phones: Sequence[str], stress: int, plain: bool = False) -> str:
    """The phones of one syllable."""
    from pronounce.text.ipa import ipa

    return " ".join(phones).lower() if plain else ipa(phones, stress)


def phone_and_stress(sound: str) -> tuple[str, int]:
    """A sound of `Result.focus`, where schwa is apart from the vowel of "cup"."""
    return ("AH", 0) if sound == SCHWA else (sound, 1)


def sound_name(sound: str, plain: bool = False) -> str:
    return transcribe([sound], 1, plain)


def syllable_sounds(word: WordResult, plain: bool = False) -> list[str]:
    """Each syllable, with its stress mark if the word has several."""
    return [
        STRESS_MARKS.get(syllable.stress, "") * (len(word.syllables) > 1)
        + transcribe([phone.expected for phone in syllable.phones], syllable.stress, plain)
        for syllable in word.syllables
    ]


def without_ipa(text: str) -> str:
    """A line of prose, with each IPA symbol in it spelt in ARPAbet."""
    if text.isascii():
        return text
    names = _arpabet_names()
    return re.sub("|".join(sorted(names, key=len, reverse=True)), lambda at: names[at[0]], text)


@cache
def _arpabet_names() -> dict[str, str]:
    from pronounce.text.phones import PHONES

    names = {transcribe([phone], 0): phone.lower() for phone in PHONES}
    names |= {sound_name(sound): sound.lower() for sound in (*PHONES, SCHWA)}
    return {symbol: name for symbol, name in names.items() if not symbol.isascii()}
