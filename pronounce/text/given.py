"""Phones that the user supplies in place of the dictionary's."""

from collections.abc import Sequence

from pronounce.errors import InputError
from pronounce.text.phones import CONSONANTS, VOWELS, Sounds, bare, stresses

MAX_PHONES = 60
_VALID = {*CONSONANTS, *(vowel + digit for vowel in VOWELS for digit in ("", "0", "1", "2"))}


def parse_phones(phones: str, words: int) -> list[Sounds]:
    """The phones of each word, from "W IY | K AO L"."""
    if (count := phones.count("|") + 1) != words:
        raise InputError(
            f"phones needs one group for each word, with | between: "
            f"the text has {words} and phones has {count}"
        )
    groups = [tuple(group.upper().split()) for group in phones.split("|")]
    for number, group in enumerate(groups, 1):
        if not 0 < len(group) <= MAX_PHONES:
            raise InputError(f"phones: word {number} needs from 1 to {MAX_PHONES} phones")
        for phone in group:
            if phone not in _VALID:
                raise InputError(f"phones: {phone[:20]!r} in word {number} is not an ARPAbet phone")
    return groups


def with_stress(group: Sounds, listed: Sequence[Sounds]) -> Sounds:
    """Stressed like the nearest listed pronunciation, since corpora's digits are unreliable."""
    phones = [*map(bare, group)]
    vowels = [phone for phone in group if bare(phone) in VOWELS]
    if fitting := [sounds for sounds in listed if len(stresses(sounds)) == len(vowels)]:
        pattern = stresses(max(fitting, key=lambda sounds: _shared(phones, sounds)))
    else:
        pattern = [int(vowel[2:] or 0) for vowel in vowels]
        if vowels and 1 not in pattern:
            full = (at for at, vowel in enumerate(vowels) if bare(vowel) not in ("AH", "ER"))
            pattern[next(full, 0)] = 1
    digits = iter(pattern)
    return tuple(f"{phone}{next(digits)}" if phone in VOWELS else phone for phone in phones)


def _shared(phones: Sequence[str], sounds: Sounds) -> int:
    return sum(ours == bare(theirs) for ours, theirs in zip(phones, sounds, strict=False))
