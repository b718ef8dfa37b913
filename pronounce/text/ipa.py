"""Phones in the International Phonetic Alphabet, as American dictionaries write them."""

import re
import unicodedata
from collections.abc import Sequence

from pronounce.text.phones import PHONES, VOWELS, Sounds
from pronounce.text.tables import table

_SYMBOLS = "ɑ æ ʌ ɔ aʊ aɪ ɛ ɝ eɪ ɪ i oʊ ɔɪ ʊ u b tʃ d ð f ɡ h dʒ k l m n ŋ p r s ʃ t θ v w j z ʒ"
IPA = dict(zip(PHONES, _SYMBOLS.split(), strict=True))
SCHWA = "AX"
_STRESSED = IPA | {SCHWA: "ə"}
_UNSTRESSED = _STRESSED | {"AH": "ə", "ER": "ɚ"}
# What dictionaries and espeak write, British symbols included.
_READ = {symbol: (phone,) for phone, symbol in IPA.items()} | {
    symbol: phones
    for symbol, (phones,) in table("""
        ɜːɹ: ER; ɜɹ: ER; ɜːr: ER; ɜr: ER; ɚɹ: ER; ɜ: ER; ɚ: ER; n̩: AH N; l̩: AH L; m̩: AH M;
        ɑ̃: AA N; ɔ̃: AO N; əʊ: OW; ai: AY; au: AW; ei: EY; ou: OW; ɔi: OY; eə: EH; ɛə: EH; a: AA;
        ɒ: AA; ɐ: AH; ə: AH; o: OW; oːɹ: AO R; oɹ: AO R; e: EH; ᵻ: IH; ɨ: IH; g: G; x: K; ɬ: L;
        ɫ: L; ɹ: R; ɾ: T; ʔ: T; ʧ: CH; ʤ: JH; ʍ: W; y: Y; ɲ: N Y
    """).items()
}
_STRESS = {"ˈ": "1", "'": "1", "ˌ": "2"}
_SYMBOL = re.compile("|".join(sorted(_READ, key=len, reverse=True)) + "|.")


def sound_of(phone: str, stress: int) -> str:
    """The phone as a sound to practise: the dictionary's AH is ʌ if stressed, and else ə (AX)."""
    return SCHWA if phone == "AH" and not stress else phone


def ipa(phones: Sequence[str], stress: int = 0) -> str:
    """One syllable or one phone, without the stress mark."""
    symbols = []
    for phone in phones:
        symbols.append((_STRESSED if stress else _UNSTRESSED)[phone])
        if phone in VOWELS:
            stress = 0
    return "".join(symbols)


def from_ipa(symbols: str) -> tuple[Sounds, str]:
    """The phones, and the letters that stand for no English sound."""
    plain = re.sub("[\u0361\u200d]", "", unicodedata.normalize("NFD", symbols))
    # Before a vowel, ər is two sounds, and the r may begin the next syllable.
    plain = re.sub("ə[rɹ](?![aeiouæɑɒɔəɛɪʊʌ])", "ɚ", plain)
    sounds, unknown, stress = [], "", "0"
    for symbol in _SYMBOL.findall(plain):
        stress = _STRESS.get(symbol, stress)
        for phone in _READ.get(symbol, ()):
            sounds.append(phone + stress * (phone in VOWELS))
            stress = "0" if phone in VOWELS else stress
        if symbol not in _READ and unicodedata.category(symbol) in ("Ll", "Lu", "Lo", "Nd"):
            unknown += symbol
    return tuple(sounds), unknown
