"""Pronunciations for words outside the dictionary, by espeak's American spelling rules."""

import re
import threading
from functools import cache
from typing import TYPE_CHECKING

from pronounce.text.dictionary import look_up
from pronounce.text.phones import VOWELS, Sounds
from pronounce.text.tables import table

if TYPE_CHECKING:
    from piper.phonemize_espeak import EspeakPhonemizer

_PHONES = table("""
    aɪ: AY; aʊ: AW; eɪ: EY; oʊ: OW; ɔɪ: OY; tʃ: CH; dʒ: JH; ɜːɹ: ER; ɚɹ: ER; n̩: AH N; ɑ̃: AA N;
    ɔ̃: AO N; a: AE; æ: AE; ɑ: AA; ɒ: AA; ɐ: AH; ə: AH; ʌ: AH; ɔ: AO; o: AO; e: EY; ɛ: EH; ɜ: ER;
    ɚ: ER; ɪ: IH; ᵻ: IH; i: IY; ʊ: UH; u: UW; b: B; d: D; ð: DH; f: F; ɡ: G; h: HH; k: K; x: K;
    l: L; ɬ: L; m: M; n: N; ŋ: NG; p: P; ɹ: R; r: R; s: S; ʃ: SH; t: T; ɾ: T; ʔ: T; θ: TH; v: V;
    w: W; j: Y; z: Z; ʒ: ZH
""")
_STRESS = {"ˈ": "1", "ˌ": "2"}
_SYMBOL = re.compile("|".join(sorted([*_PHONES, *_STRESS], key=len, reverse=True)))
# espeak keeps its state in globals.
_LOCK = threading.Lock()


@cache
def _espeak() -> "EspeakPhonemizer":
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()


def guess(key: str) -> Sounds:
    # Only letters go in, so that nothing is taken for markup.
    letters = re.sub(r"[^a-z]", "", key)
    with _LOCK:
        sentences = _espeak().phonemize("en-us", letters)
    sounds, stress = [], "0"
    for symbol in _SYMBOL.findall("".join(map("".join, sentences))):
        stress = _STRESS.get(symbol, stress)
        for phone in _PHONES.get(symbol, [()])[0]:
            if phone in VOWELS:
                phone, stress = phone + stress, "0"
            sounds.append(phone)
    return tuple(sounds) or tuple(phone for letter in letters for phone in look_up(f"{letter}.")[0])
