"""Phones into syllables, each with its letters: ea·sy."""

from itertools import pairwise

from pronounce.text.phones import CONSONANTS, Sounds, bare, stresses
from pronounce.text.script import Syllable
from pronounce.text.spelling import phone_starts
from pronounce.text.tables import words

_CLUSTERS = """
    P-R T-R K-R B-R D-R G-R F-R TH-R SH-R P-L K-L B-L G-L F-L S-L T-W K-W D-W G-W S-W S-P S-T S-K
    P-Y K-Y B-Y F-Y HH-Y V-Y M-Y G-Y S-P-R S-T-R S-K-R S-P-L S-K-W S-K-Y S-P-Y
"""
_ONSETS = {tuple(onset.split("-")) for onset in [*CONSONANTS, *_CLUSTERS.split()]} - {("NG",)}
# A stressed short vowel cannot end a syllable: lem·on, but le·mur.
_SHORT = words("AE1 EH1 IH1 AH1 UH1 AE2 EH2 IH2 AH2 UH2")


def syllabify(letters: str, sounds: Sounds) -> tuple[Syllable, ...]:
    """Where there are more vowels than letters, as in "W", the last syllable takes the rest."""
    breaks = _breaks(sounds)[: len(letters) - 1]
    spans = pairwise([0, *_letter_breaks(letters, sounds, breaks), len(letters)])
    return tuple(
        Syllable(
            letters[left:right],
            tuple(map(bare, sounds[start:end])),
            next(iter(stresses(sounds[start:end])), 0),
        )
        for (left, right), (start, end) in zip(
            spans, pairwise([0, *breaks, len(sounds)]), strict=True
        )
    )


def _breaks(sounds: Sounds) -> list[int]:
    """The first phone of each syllable after the first."""
    breaks = []
    vowels = [index for index, phone in enumerate(sounds) if phone[-1].isdigit()]
    for vowel, following in pairwise(vowels):
        start = vowel + 1
        closed = sounds[vowel] in _SHORT or (sounds[start] == "R" and sounds[vowel][-1] != "0")
        if closed and start < following and sounds[following][-1] == "0":
            start += 1
        while start < following and sounds[start:following] not in _ONSETS:
            start += 1
        breaks.append(start)
    return breaks


def _letter_breaks(letters: str, sounds: Sounds, breaks: list[int]) -> list[int]:
    if not breaks:
        return []
    starts, lower = phone_starts(letters, tuple(map(bare, sounds))), letters.lower()
    cuts = [0]
    for done, phone in enumerate(breaks):
        cut = starts[phone]
        # A doubled consonant is shared: hap·py, ar·rive.
        if _is_doubled(lower, cut):
            cut += 1
        elif _is_doubled(lower, cut - 2) and sounds[phone][-1].isdigit():
            cut -= 1
        cuts.append(min(max(cut, cuts[-1] + 1), len(letters) - len(breaks) + done))
    return cuts[1:]


def _is_doubled(letters: str, at: int) -> bool:
    pair = letters[at : at + 2] if at > 0 else ""
    return len(pair) == 2 and pair[0] == pair[1] and pair[0] not in "aeiou"
