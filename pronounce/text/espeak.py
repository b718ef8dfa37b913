"""A script in the symbols that the model voices read.

The voices are American, but were trained on espeak's British transcriptions: they say "car"
with its r when given kˈɑː. So this writes American phones the way that espeak would have.
"""

from collections.abc import Iterator, Sequence

from pronounce.text.function_words import USUALLY_WEAK, WEAK_FORMS
from pronounce.text.ipa import IPA
from pronounce.text.phones import VOWELS, bare
from pronounce.text.script import Script, Word
from pronounce.text.tables import words
from pronounce.text.tokens import fold

MAX_SYMBOLS = 300

_SYMBOLS = IPA | {
    **{"AA": "ɒ", "AE": "a", "AO": "ɔː", "ER": "ɜː", "IY": "iː", "OW": "əʊ", "UW": "uː"},
    "R": "ɹ",
}
_BEFORE_R = {"AA": "ɑː", "EH": "eə", "IH": "iə", "IY": "iə", "UH": "ʊə", "AY": "aɪə", "AW": "aʊə"}
_MARKS = ("", "ˈ", "ˌ")
_WEAK = dict(
    zip(
        ["a", "an", "and", "of", "for", "from", "was", "can", "than"],
        ["ɐ", "ɐn", "and", "ɒv", "fɔː", "fɹɒm", "wɒz", "kan", "ðɐn"],
        strict=True,
    )
)
_UNSTRESSED = USUALLY_WEAK | words("""
    i you he she it we they my your his her its their is are am were be been has have had will
    would could in at as by with or if that there i'm it's i'll i've you're we're they're he's
""")
_HALF_STRESSED = words("me him us them our on not but so should some what when where how into")


def voice_symbols(script: Script) -> list[list[str]]:
    """Piper's phoneme symbols for each word's first pronunciation, one list a sentence."""
    return [list(piece) for sentence in _sentences(script.words) for piece in _pieces(sentence)]


def _sentences(script: Sequence[Word]) -> Iterator[list[str]]:
    sentence: list[str] = []
    for at, word in enumerate(script):
        last = at + 1 == len(script)
        following = None if last or word.pause else script[at + 1]
        alone = following is None and (at == 0 or bool(script[at - 1].pause))
        pause = word.pause or "." * last
        sentence.append(_word(word, following, alone) + pause)
        if last or pause in (".", "?", "!"):
            yield sentence
            sentence = []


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


def _word(word: Word, following: Word | None, alone: bool) -> str:
    key, said = fold(word.text), word.pronunciations[0]
    linked = following is not None and following.pronunciations[0].phones[0] in VOWELS
    if key in _WEAK and following and said.phones == tuple(map(bare, WEAK_FORMS[key][0])):
        return _WEAK[key] + "ɹ" * (linked and said.phones[-1] == "ER")
    phones, stress = list(said.phones), []
    for syllable in said.syllables:
        first = next((phone for phone in syllable.phones if phone in VOWELS), None)
        nucleus = syllable.phones.index(first) if first else -1
        stress += [syllable.stress * (at == nucleus) for at in range(len(syllable.phones))]
    marks = [_MARKS[level] for level in stress]
    if len(said.syllables) == 1 and not alone:
        if key in _UNSTRESSED:
            marks = [mark and "ˌ" * (following is None) for mark in marks]
        elif key in _HALF_STRESSED:
            marks = [mark and "ˌ" for mark in marks]
    return "".join(mark + _symbol(phones, stress, at, key, linked) for at, mark in enumerate(marks))


def _symbol(phones: list[str], stress: list[int], at: int, key: str, linked: bool) -> str:
    before, phone, after, beyond = ["", *phones, "", ""][at : at + 4]
    before_vowel = after in VOWELS if after else linked
    if phone == "R":
        return "ɹ" if before_vowel or before not in VOWELS else ""
    if phone == "ER":
        return ("ɜː" if stress[at] else "ə") + "ɹ" * before_vowel
    if after == "R" and phone in _BEFORE_R and (beyond not in VOWELS or phone in ("IY", "UH")):
        return _BEFORE_R[phone]
    if phone == "AH" and not stress[at]:
        return "ɐ" if at == 0 else "ə"
    if phone == "IY" and not stress[at] and len(phones) > 2:
        return "ɪ" if after and phones[at + 1 :] != ["Z"] else "i"
    if phone == "AA" and (not after or "o" not in key and "wa" not in key):
        return "ɑː"
    if phone == "AO" and after in ("NG", "F", "S", "G", "TH") and "o" in key:
        return "ɒ"
    return _SYMBOLS[phone]
