"""A script in the symbols that the model voices read.

The voices are American, but were trained on espeak's British transcriptions, so this writes
American phones as espeak would have. It departs from espeak where that leaves the voices to guess
at an r: given kˈɔːt they say "caught" or "court" as they please, and sˈəʊfə comes out as "sofer".
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pronounce.text.function_words import USUALLY_WEAK, WEAK_FORMS
from pronounce.text.ipa import IPA
from pronounce.text.phones import VOWELS, bare
from pronounce.text.script import Script, Syllable, Word
from pronounce.text.tables import table, words
from pronounce.text.tokens import fold

MAX_SYMBOLS = 300

_SYMBOLS = IPA | {"AA": "ɒ", "AE": "a", "AO": "ɒ", "IY": "iː", "OW": "əʊ", "UW": "uː"}
_BEFORE_R = {"AA": "ɑː", "AO": "ɔ", "EH": "eə", "IH": "iə", "IY": "iə", "UH": "ʊə"}
_BEFORE_R |= {"AY": "aɪə", "AW": "aʊə"}
_BEFORE_R_AND_VOWEL = {"AO": "ɔː", "IH": "iə", "IY": "iə", "UH": "ʊə"}
_MARKS = ("", "ˈ", "ˌ")
# espeak writes these in full, and the voices learned to say them weakly.
_WEAK = table("a: ɐ; an: ɐn; and: and; of: ɒv; for: fɔː; from: fɹɒm; was: wɒz; can: kan; than: ðɐn")
_UNSTRESSED = USUALLY_WEAK | words("""
    i you he she it we they my your his her its their is are am were be been has have had will
    would could in at as by with or if that this there i'm it's i'll i've you're we're they're
    he's she's you've we've you'll we'll i'd
""")
_HALF_STRESSED = words("me him us them our on not but so should some what when where how")


class _Sound(NamedTuple):
    phone: str = ""
    stress: int = 0
    letters: str = ""
    """Of its syllable: espeak's choice of vowel follows the spelling."""


def voice_symbols(script: Script) -> list[list[str]]:
    """Piper's phoneme symbols for each word's first pronunciation, one list a sentence."""
    return [list(piece) for sentence in _sentences(script.words) for piece in _pieces(sentence)]


def _sentences(script: Sequence[Word]) -> Iterator[list[str]]:
    sentence: list[str] = []
    spoken = [(*each, word.emphasised) for word in script for each in _spoken_words(word)]
    for at, (syllables, pause, emphasised) in enumerate(spoken):
        pause = pause or "." * (at + 1 == len(spoken))
        next_phone = "" if pause else spoken[at + 1][0][0].phones[0]
        alone = bool(pause) and (at == 0 or bool(spoken[at - 1][1]))
        sentence.append(_word(syllables, next_phone, alone or emphasised) + pause)
        if pause in (".", "?", "!"):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _spoken_words(word: Word) -> Iterator[tuple[Sequence[Syllable], str]]:
    """Each with the pause after it. The letters of an acronym run together as one."""
    said = word.pronunciations[0]
    count = len(said.syllables)
    spelled = all(len(syllable.text.strip(".")) == 1 for syllable in said.syllables)
    for start, end in pairwise([0, *(() if spelled else said.joins), count]):
        yield said.syllables[start:end], word.pause if end == count else ""


def _pieces(sentence: list[str]) -> Iterator[str]:
    """A long sentence is halved, at a pause where there is one near its middle."""
    whole = " ".join(sentence)
    if len(whole) <= MAX_SYMBOLS or len(sentence) == 1:
        yield whole
        return
    count = len(sentence)
    cut = min(
        range(1, count),
        key=lambda at: abs(at - count / 2) - count / 3 * (sentence[at - 1][-1] in ",;:"),
    )
    yield from _pieces(sentence[:cut])
    yield from _pieces(sentence[cut:])


def _word(syllables: Sequence[Syllable], next_phone: str, strong: bool) -> str:
    key = fold("".join(syllable.text for syllable in syllables)).strip("-")
    sounds = [sound for syllable in syllables for sound in _sounds(syllable)]
    phones = tuple(sound.phone for sound in sounds)
    linked = next_phone in VOWELS
    if key in _WEAK and next_phone and phones == tuple(map(bare, WEAK_FORMS[key][0])):
        return _WEAK[key][0][0] + "ɹ" * (linked and phones[-1] == "ER")
    marks = _marks(sounds)
    is_small = key in _UNSTRESSED | _HALF_STRESSED and phones != ("EY",)  # not the letter A
    if is_small and len(syllables) == 1 and not strong:
        mark = "" if key in _UNSTRESSED and (next_phone or key in ("it", "you")) else "ˌ"
        marks = [each and mark for each in marks]
    return "".join(mark + _symbol(sounds, at, linked) for at, mark in enumerate(marks))


def _sounds(syllable: Syllable) -> Iterator[_Sound]:
    stress = syllable.stress
    for phone in syllable.phones:
        yield _Sound(phone, stress if phone in VOWELS else 0, fold(syllable.text))
        if phone in VOWELS:
            stress = 0


def _marks(sounds: Sequence[_Sound]) -> list[str]:
    """espeak marks no secondary stress next to the primary."""
    marks = [_MARKS[sound.stress] for sound in sounds]
    vowels = [at for at, sound in enumerate(sounds) if sound.phone in VOWELS]
    for pair in pairwise(vowels):
        if {sounds[at].stress for at in pair} == {1, 2}:
            marks[max(pair, key=lambda at: sounds[at].stress)] = ""
    return marks


def _symbol(sounds: Sequence[_Sound], at: int, linked: bool) -> str:
    before, sound, after, beyond = [_Sound(), *sounds, _Sound(), _Sound()][at : at + 4]
    phone, before_vowel = sound.phone, after.phone in VOWELS if after.phone else linked
    if phone == "R":
        is_in_the_vowel = "ə" in _BEFORE_R.get(before.phone, "") and not before_vowel
        return "" if is_in_the_vowel else "ɹ"
    if phone == "ER":
        if sound.stress:
            return "ɜː" + "ɹ" * before_vowel
        return "ə" + "ɹ" * (before_vowel or bool(beyond.phone))
    if after.phone == "R" and phone in _BEFORE_R:
        if beyond.phone not in VOWELS or phone in ("AY", "AW"):
            return _BEFORE_R[phone]
        return _BEFORE_R_AND_VOWEL.get(phone, _SYMBOLS[phone])
    if phone == "AH" and not sound.stress:
        return _schwa(sounds, at)
    if phone == "IY" and not sound.stress and len(sounds) > 2:
        return "i" if after.phone in ("", *VOWELS) or not beyond.phone else "ɪ"
    return "ɔː" if phone == "AO" and after.phone == "L" else _SYMBOLS[phone]


def _schwa(sounds: Sequence[_Sound], at: int) -> str:
    letters, rest = sounds[at].letters, [sound.phone for sound in sounds[at + 1 :]]
    if not rest:
        return "ʌ" if any(sound.stress for sound in sounds) else "ə"
    is_ending = rest in (["D"], ["Z"], ["T"], ["S", "T"]) and "e" in letters
    # Where this says ɪ, the scorer accepts IH too.
    if is_ending or re.fullmatch("[^aeiou]*i[^aeioulr]*e?", letters):
        return "ɪ"
    follows_stress = any(sound.stress == 1 for sound in sounds[:at])
    return "ə" if follows_stress and rest[0] in ("L", "M", "N") else "ɐ"
