"""A pronunciation as a person writes it: ARPAbet, IPA or a respelling."""

import re
from itertools import islice, product

from pronounce.errors import InputError
from pronounce.text.dictionary import look_up
from pronounce.text.ipa import from_ipa
from pronounce.text.phones import CONSONANTS, VOWELS, Sounds, stresses, without_stress
from pronounce.text.tables import table

MAX_PHONES = 60
_MOST_READINGS = 4
_ARPABET = {*CONSONANTS, *(vowel + digit for vowel in VOWELS for digit in ("", "0", "1", "2"))}
# The usual newspaper key. The second reading of "ow" is for those who write SHOW as in "show".
_KEY = table("""
    air: EH R; are: EH R; ar: AA R; arr: AE R; ear: IH R; eer: IH R; er: ER; err: EH R; ir: ER;
    ur: ER; urr: ER; or: AO R; ore: AO R; oar: AO R; oor: UH R; ah: AA; aa: AA; aw: AO; au: AO;
    ay: EY; ai: EY, AY; ey: EY; ei: EY; eh: EH; ee: IY; ea: IY; ew: Y UW, UW; eye: AY; igh: AY;
    ie: AY, IY; ye: AY; ih: IH; oh: OW; oa: OW; oe: OW; oo: UW, UH; ooh: UW; ue: UW; uu: UH;
    ow: AW, OW; ou: AW; ao: AW; oy: OY; oi: OY; uh: AH; a: AE; e: EH; i: IH; o: AA; u: AH;
    tch: CH; ch: CH; sh: SH; zh: ZH; th: TH; dh: DH; ng: NG; nk: NG K; ph: F; kh: K; ck: K;
    wh: W; qu: K W; dge: JH; x: K S; c: K; q: K; j: JH; h: HH; y: Y; b: B; d: D; f: F; g: G;
    k: K; l: L; m: M; n: N; p: P; r: R; s: S; t: T; v: V; w: W; z: Z
""")
_GRAPHEME = re.compile("|".join(sorted(_KEY, key=len, reverse=True)))
_LONG = {"a": "ay", "e": "ee", "i": "igh", "o": "oh", "u": "oo", "y": "igh"}
_OPEN = {"a": "ah", "e": "ee", "i": "ee", "o": "oh", "u": "oo"}
_AS_THE_KEY_WRITES = re.compile(r"[^aeiou]*(?:[aeiou]h|[ao][wy]|ee|oo|uu|[aeiou](?=[^e]))[^aeiou]*")


def parse_pronunciation(typed: str) -> tuple[Sounds, ...]:
    """What it may mean, the likeliest first. Where no stress is marked, vowels have no digit."""
    typed = typed.strip()
    pieces = typed.upper().split()
    found: tuple[Sounds, ...]
    if not typed.isascii() or typed.startswith(("/", "[")):
        found = (_ipa(typed),)
    elif re.search(r"\d", typed) or typed in _ARPABET or _is_mostly_arpabet(pieces):
        found = (parse_arpabet(typed),)
    else:
        found = _respelling(typed)
    if not 0 < len(found[0]) <= MAX_PHONES:
        raise InputError(f"a pronunciation needs from 1 to {MAX_PHONES} sounds")
    return found


def _is_mostly_arpabet(pieces: list[str]) -> bool:
    """A slip in one phone must be named, not taken for a respelling."""
    is_short = len(pieces) > 1 and max(map(len, pieces)) <= 2
    return is_short and (_ARPABET.issuperset(pieces) or not set(CONSONANTS).isdisjoint(pieces))


def parse_arpabet(typed: str) -> Sounds:
    sounds = tuple(typed.upper().split())
    if not 0 < len(sounds) <= MAX_PHONES:
        raise InputError(f"a word needs from 1 to {MAX_PHONES} phones")
    for phone in sounds:
        if phone not in _ARPABET:
            raise InputError(f"{phone[:20]!r} is not an ARPAbet phone")
    return sounds


def _ipa(typed: str) -> Sounds:
    sounds, unknown = from_ipa(typed)
    if unknown:
        raise InputError(f"{unknown[0]!r} is not a sound of English: use the nearest one that is")
    return sounds if any(stresses(sounds)) else without_stress(sounds)


def _respelling(typed: str) -> tuple[Sounds, ...]:
    if stray := re.search(r"[^A-Za-z\s'.-]", typed):
        raise InputError(f"{stray[0]!r} cannot be part of a respelling such as SHOW-ming")
    syllables = re.findall(r"[A-Za-z]+", typed.replace("'", "")[: 4 * MAX_PHONES])
    is_marked = len({syllable.isupper() for syllable in syllables}) > 1
    choices = [
        [_stress(way, each.isupper()) if is_marked else way for way in _syllable(each.lower())]
        for each in syllables
    ]
    return tuple(sum(picks, ()) for picks in islice(product(*choices), _MOST_READINGS))


def _stress(phones: Sounds, is_stressed: bool) -> Sounds:
    first = next((at for at, phone in enumerate(phones) if phone in VOWELS), None)
    return tuple(
        f"{phone}{int(is_stressed and at == first)}" if phone in VOWELS else phone
        for at, phone in enumerate(phones)
    )


def _syllable(letters: str) -> list[Sounds]:
    """By the key, unless it is plainly an English word in its own spelling: "who", "knight"."""
    if not _AS_THE_KEY_WRITES.fullmatch(letters) and (listed := look_up(letters)):
        return [without_stress(listed[0])]
    letters = re.sub(r"([^aeiour])\1", r"\1", letters).replace("ce", "se")
    letters = re.sub(r"(?<![aeiou])([aeiouy])([^aeiour])e$", _lengthened, letters)
    letters = re.sub(r"(?<=[^aeiou])y(?![aeiou])", "igh", letters)
    letters = re.sub(r"(?<![aeiouy])[aeiou]$", lambda vowel: _OPEN[vowel[0]], letters)
    letters = re.sub(r"^ye(?=[^aeiou])", "y-e", re.sub("^yee", "y-ee", letters))
    choices = [_KEY[grapheme] for grapheme in _GRAPHEME.findall(letters)]
    return [sum(picks, ()) for picks in islice(product(*choices), _MOST_READINGS)]


def _lengthened(match: re.Match[str]) -> str:
    return _LONG[match[1]] + match[2]
