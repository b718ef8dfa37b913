"""Phones into syllables, each with its letters: ea·sy."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from pronounce.text.dictionary import is_unconfirmed, look_up
from pronounce.text.phones import CONSONANTS, Sounds, bare, stresses, without_stress
from pronounce.text.script import Syllable
from pronounce.text.spelling import phone_starts
from pronounce.text.tables import words
from pronounce.text.tokens import fold

_CLUSTERS = """
    P-R T-R K-R B-R D-R G-R F-R TH-R SH-R P-L K-L B-L G-L F-L S-L T-W K-W D-W G-W S-W S-P S-T S-K
    P-Y K-Y B-Y F-Y HH-Y V-Y M-Y G-Y S-P-R S-T-R S-K-R S-P-L S-K-W S-K-Y S-P-Y
"""
_ONSETS = {tuple(onset.split("-")) for onset in [*CONSONANTS, *_CLUSTERS.split()]} - {("NG",)}
# A stressed short vowel cannot end a syllable: lem·on, but le·mur.
_SHORT = words("AE1 EH1 IH1 AH1 UH1 AE2 EH2 IH2 AH2 UH2")
_SHORT_O = (("AA1", "o"), ("AO1", "o"))
# Two letters with one sound, which readers still divide: lis·ten, of·ten, cup·board.
_HALF_SILENT = ("st", "ft", "pb", "sc", "mn")
_VOWEL = re.compile("[aeiouy]")
_SUFFIXES = ("ing", "ed", "ly")


@lru_cache(maxsize=8192)
def syllabify(letters: str, sounds: Sounds) -> tuple[Syllable, ...]:
    """Where there are more vowels than letters, as in "W", the last syllable takes the rest."""
    breaks, cuts = [], []
    if len(stresses(sounds)) > 1:
        spelled = "".join(fold(letter)[:1] or "-" for letter in letters)
        word = _Spelled(spelled, sounds, phone_starts(spelled, tuple(map(bare, sounds))))
        breaks = word.breaks()[: len(letters) - 1]
        cuts = word.cuts(breaks)
    spans = zip(pairwise([0, *cuts, None]), pairwise([0, *breaks, None]), strict=True)
    return tuple(
        Syllable(
            letters[left:right],
            tuple(map(bare, sounds[start:end])),
            next(iter(stresses(sounds[start:end])), 0),
        )
        for (left, right), (start, end) in spans
    )


@dataclass(frozen=True)
class _Spelled:
    letters: str
    sounds: Sounds
    starts: list[int]
    """Each phone's first letter."""

    def breaks(self) -> list[int]:
        """The first phone of each syllable after the first."""
        vowels = [at for at, phone in enumerate(self.sounds) if phone[-1].isdigit()]
        return [
            self._between(vowel, following)
            for vowel, following in pairwise(vowels)
            if not self._is_glide_into_r(vowel, following)
        ]

    def cuts(self, breaks: list[int]) -> list[int]:
        """The first letter of each of those syllables. Each keeps at least one."""
        cuts = [0]
        for done, phone in enumerate(breaks):
            last_possible = len(self.letters) - len(breaks) + done
            # A syllable shows its vowel, if the word has enough of them to go round.
            vowels = [each.end() for each in _VOWEL.finditer(self.letters, cuts[-1])]
            least = vowels[0] if len(vowels) > len(breaks) - done else cuts[-1] + 1
            cuts.append(min(max(self._cut(phone), least), last_possible))
        return cuts[1:]

    def _letter(self, phone: int) -> str:
        return self.letters[self.starts[phone] :][:1]

    def _is_glide_into_r(self, vowel: int, following: int) -> bool:
        """The dictionary gives "hour" and "fire" two vowels, but they read as one syllable."""
        is_r = self.sounds[following] == "ER0" and self._letter(following) == "r"
        return is_r and following == vowel + 1

    def _between(self, vowel: int, following: int) -> int:
        sounds, start = self.sounds, vowel + 1
        if seam := next(filter(self._is_seam, range(start, following + 1)), None):
            return seam
        is_short = sounds[vowel] in _SHORT or (sounds[vowel], self._letter(vowel)) in _SHORT_O
        closed = is_short or (sounds[start] == "R" and sounds[vowel][-1] != "0")
        if closed and start < following and (sounds[following][-1] == "0" or sounds[start] == "S"):
            start += 1
        while start < following and sounds[start:following] not in _ONSETS:
            start += 1
        return start

    def _is_seam(self, phone: int) -> bool:
        """Whether a whole word ends here, before another or a suffix: week·end, wait·ed."""
        left, right = self.letters[: self.starts[phone]], self.letters[self.starts[phone] :]
        if min(len(left), len(right)) < 3 and right not in _SUFFIXES:
            return False
        return _says(left, self.sounds[:phone]) and (
            right in _SUFFIXES or _says(right, self.sounds[phone:])
        )

    def _cut(self, phone: int) -> int:
        cut, is_vowel = self.starts[phone], self.sounds[phone][-1].isdigit()
        follows_consonant = not self.sounds[phone - 1][-1].isdigit()
        if is_vowel and follows_consonant and self.letters[cut - 1 : cut + 1] in ("oa", "ou", "ea"):
            cut -= 1
        if self.sounds[phone] == "W" and self.letters[cut : cut + 2] == "eo":
            return cut + 1  # some·one
        if is_vowel and re.match(r"[aeiou]h[aeiou]", self.letters[max(cut - 2, 0) :]):
            return cut - 1  # ve·hi·cle
        if self.sounds[phone] == "Y" and self.letters[cut - 2 : cut + 1] == "bru":
            return cut - 1  # Feb·ru·ar·y, even with its r unsaid
        # A doubled consonant is shared: hap·py.
        if self._is_doubled(cut):
            return cut + 1
        is_shared = self._is_doubled(cut - 2) or (
            self.letters[cut - 2 : cut] in _HALF_SILENT and self.sounds[phone - 2][-1].isdigit()
        )
        if (is_vowel or self.sounds[phone] == "Y") and is_shared and not self._is_seam(phone):
            return cut - 1
        if self.sounds[phone - 1] == "ER0" and self.sounds[phone][-1] == "1":
            return cut - 1  # a·round
        return cut

    def _is_doubled(self, at: int) -> bool:
        pair = self.letters[at : at + 2] if at > 0 else ""
        return len(pair) == 2 and pair[0] == pair[1] and pair[0] not in "aeiou"


def _says(word: str, sounds: Sounds) -> bool:
    """The dictionary's rare names would make seams everywhere."""
    is_listed = without_stress(sounds) in map(without_stress, look_up(word))
    return is_listed and not is_unconfirmed(word)
