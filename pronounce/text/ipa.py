"""Phones in the International Phonetic Alphabet, as American dictionaries write them."""

from collections.abc import Sequence

from pronounce.text.phones import PHONES, VOWELS

_SYMBOLS = "ɑ æ ʌ ɔ aʊ aɪ ɛ ɝ eɪ ɪ i oʊ ɔɪ ʊ u b tʃ d ð f ɡ h dʒ k l m n ŋ p r s ʃ t θ v w j z ʒ"
IPA = dict(zip(PHONES, _SYMBOLS.split(), strict=True))
SCHWA = "AX"
_STRESSED = IPA | {SCHWA: "ə"}
_UNSTRESSED = _STRESSED | {"AH": "ə", "ER": "ɚ"}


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
