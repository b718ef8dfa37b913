"""The 39 ARPAbet phones of General American."""

from collections.abc import Iterable
from functools import lru_cache

VOWELS = ("AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW")
CONSONANTS = (
    *("B", "CH", "D", "DH", "F", "G", "HH", "JH", "K", "L", "M", "N"),
    *("NG", "P", "R", "S", "SH", "T", "TH", "V", "W", "Y", "Z", "ZH"),
)
# The trained heads depend on this order.
PHONES = VOWELS + CONSONANTS

Sounds = tuple[str, ...]
"""Phones as the dictionary writes them, each vowel with its stress digit."""


def bare(phone: str) -> str:
    return phone.rstrip("012")


@lru_cache(maxsize=8192)
def without_stress(sounds: Sounds) -> Sounds:
    return tuple(map(bare, sounds))


def stresses(sounds: Sounds) -> list[int]:
    """The stress of each vowel."""
    return [int(phone[-1]) for phone in sounds if phone[-1].isdigit()]


def main_stresses(sounds: Sounds) -> tuple[int, ...]:
    """Which vowels, counted from 0, have the primary stress."""
    return tuple(at for at, stress in enumerate(stresses(sounds)) if stress == 1)


def stressed(phones: Sounds, pattern: Iterable[int]) -> Sounds:
    digits = iter(pattern)
    return tuple(f"{p}{next(digits)}" if p in VOWELS else p for p in without_stress(phones))
