"""Plausible readings of a word that no dictionary vouches for. None of them is enforced."""

import re

from pronounce.text.dictionary import is_unconfirmed, look_up
from pronounce.text.espeak import by_spelling
from pronounce.text.phones import VOWELS, Sounds, stressed, stresses
from pronounce.text.tables import table
from pronounce.text.tokens import fold

_PINYIN_INITIALS = table("""
    zh: JH; ch: CH; sh: SH; b: B; p: P; m: M; f: F; d: D; t: T; n: N; l: L; g: G; k: K; h: HH;
    j: JH; q: CH; x: SH; r: R; z: Z; c: T S; s: S; y: Y; w: W
""")
_PINYIN_FINALS = table("""
    iang: Y AA NG; iong: Y UH NG; uang: W AA NG; ang: AA NG; eng: AH NG; ing: IH NG; ong: AO NG;
    iao: Y AW; ian: Y EH N; uai: W AY; uan: W AA N; ai: AY; ao: AW; an: AA N; ei: EY; en: AH N;
    ia: Y AA; ie: Y EH; iu: Y OW; in: IH N; ou: OW; ua: W AA; uo: W AO; ui: W EY; ue: W EH;
    un: UH N; a: AA; e: AH; i: IY; o: OW; u: UW
""")
_PINYIN = f"({'|'.join(_PINYIN_INITIALS)})({'|'.join(_PINYIN_FINALS)})(?![aeiou])"
_ONLY_IN_PINYIN = re.compile(r"^x[iu]|qi|zh|(?<!c)iao|[iu]ang|iong")
# The values that letters have in Spanish, Italian, Swahili and most romanised languages.
_CONTINENTAL = table("""
    sch: SH; ch: CH; sh: SH; zh: ZH; th: T; ph: F; kh: K; gh: G; dh: D; bh: B; qu: K; ck: K; ai: AY;
    ei: EY; au: AW; ou: UW; oo: UW; ee: IY; aa: AA; a: AA; e: EH; i: IY; o: OW; u: UW; y: Y; b: B;
    c: K; d: D; f: F; g: G; h: HH; j: JH; k: K; l: L; m: M; n: N; p: P; q: K; r: R; s: S; t: T;
    v: V; w: W; x: K S; z: Z
""")
_SHORTEST_HALF = 4


def guesses(key: str, listed: tuple[Sounds, ...]) -> tuple[Sounds, ...]:
    """The likeliest first. `listed` is what the dictionary has, unconfirmed."""
    letters = re.sub(r"[^a-z]", "", fold(key.replace("ñ", "ny")))
    english = [*listed, *_compound(letters), by_spelling(letters)]
    is_french = "é" in key[-3:]
    foreign = [_pinyin(letters), _continental(letters, is_french)][:: -1 if is_french else 1]
    is_foreign = is_french or "ñ" in key or is_pinyin(letters)
    ways = (*foreign, *english) if is_foreign else (*english, *foreign)
    by_letter = tuple(phone for letter in letters for phone in look_up(f"{letter}.")[0])
    return tuple(dict.fromkeys(way for way in ways if stresses(way))) or (by_letter,)


def is_pinyin(key: str) -> bool:
    """Whether it can only be a Chinese name, which English dictionaries read by its spelling."""
    return bool(_ONLY_IN_PINYIN.search(key) and _pinyin(key))


def _compound(letters: str) -> list[Sounds]:
    for cut in range(_SHORTEST_HALF, len(letters) - _SHORTEST_HALF + 1):
        halves = letters[:cut], letters[cut:]
        if all(map(look_up, halves)) and not any(map(is_unconfirmed, halves)):
            first, last = (look_up(half)[0] for half in halves)
            return [first + stressed(last, (2 * bool(stress) for stress in stresses(last)))]
    return []


def _pinyin(letters: str) -> Sounds:
    syllables = re.findall(_PINYIN, letters)
    if len(syllables) > 3 or "".join(map("".join, syllables)) != letters:
        return ()
    phones: list[str] = []
    for initial, final in syllables:
        (start,), (rest,) = _PINYIN_INITIALS[initial], _PINYIN_FINALS[final]
        phones += start + rest[initial in "jqx" and rest[0] == "Y" :]
    return stressed(tuple(phones), [2] * (len(syllables) - 1) + [1])


def _continental(letters: str, is_french: bool) -> Sounds:
    plain = re.sub(r"([^aeo])\1", r"\1", re.sub(r"c(?=[ei])", "s", letters))
    plain = re.sub(r"ee?$" if is_french else "e$", "ei", re.sub(r"y(?![aeiou])", "i", plain))
    plain = plain.replace("ch", "sh") if is_french else plain
    spellings = re.findall("|".join(_CONTINENTAL), plain)
    phones = tuple(phone for each in spellings for phone in _CONTINENTAL[each][0])
    count = sum(phone in VOWELS for phone in phones)
    main = count - 1 if is_french else max(count - 2, 0)
    return stressed(phones, (int(at == main) for at in range(count)))
