"""Pronunciations that the user supplies in place of the dictionary's."""

from collections.abc import Sequence
from typing import NamedTuple

from pronounce.errors import InputError
from pronounce.text.entries import IGNORE, Entries, Entry, parse_entry, sounds_for
from pronounce.text.notation import parse_arpabet
from pronounce.text.phones import VOWELS, Sounds, stressed, stresses, without_stress
from pronounce.text.tokens import Token, tokenize

LEFT_ALONE = "_"


class Given(NamedTuple):
    sounds: tuple[Sounds, ...]
    """Each accepted way. There is none for an ignored word."""
    exact: bool = False
    """Whether the word must keep every sound, whatever follows it."""


def given_for(tokens: Sequence[Token], phones: str | None, my_words: Entries) -> list[Given | None]:
    """What the user has said of each word, if anything."""
    keys = [token.key for token in tokens]
    groups: list[Sounds | None] = [None] * len(keys)
    layers = [my_words]
    if phones is not None and "=" in phones:
        firm, yielding = _named(phones, keys)
        layers = [firm, my_words, yielding]
    elif phones is not None:
        groups = _in_order(phones, len(keys))
    given = [Given((group,), exact=True) if group else None for group in groups]
    for entries in filter(None, layers):
        for at, sounds in sounds_for(entries, keys).items():
            given[at] = given[at] or Given(sounds)
    return given


def as_phones(entries: Entries, text: str) -> str | None:
    """Those that bear on the text, as `phones` that give way to the user's own words."""
    try:
        keys = [token.key for token in tokenize(text)]
    except InputError:  # It is refused, with the cause, when it is read.
        return None
    lines = (
        f"{entry.written.replace(';', ',')} ?= {', '.join(map(' '.join, entry.sounds)) or IGNORE}"
        for entry in entries
        if sounds_for([entry], keys)
    )
    return "; ".join(lines) or None


def _in_order(phones: str, words: int) -> list[Sounds | None]:
    """From "W IY | _ | K AO L"."""
    if (count := phones.count("|") + 1) != words:
        raise InputError(
            f"phones needs one group for each word, with | between: "
            f"the text has {words} and phones has {count}"
        )
    groups: list[Sounds | None] = []
    for number, group in enumerate(phones.split("|"), 1):
        try:
            groups.append(None if group.strip() == LEFT_ALONE else parse_arpabet(group))
        except InputError as error:
            raise InputError(f"phones, word {number}: {error}") from error
    return groups


def _named(phones: str, keys: Sequence[str]) -> tuple[Entries, Entries]:
    """From "live = L AY V; Nguyen ?= win". Those with ?= give way to the user's own words."""
    firm: list[Entry] = []
    yielding: list[Entry] = []
    for line in filter(str.strip, phones.split(";")):
        try:
            entry = parse_entry(line.replace("?=", "="))
        except InputError as error:
            raise InputError(f"phones: {error}") from error
        if not sounds_for([entry], keys):
            raise InputError(f"phones: the text has no {entry.written!r} in it")
        (yielding if "?=" in line else firm).append(entry)
    return firm, yielding


def with_stress(
    group: Sounds, listed: Sequence[Sounds], in_place: Sequence[Sounds]
) -> list[Sounds]:
    """By its own digits, or else like the nearest listed pronunciations, or else in any way.

    Among the nearest, those `in_place`, which fit the sentence, displace the rest.
    """
    vowels = [phone for phone in group if phone[:2] in VOWELS]
    if stresses(group) or not vowels:
        return [stressed(group, (int(vowel[2:] or 0) for vowel in vowels))]
    if fitting := [sounds for sounds in listed if len(stresses(sounds)) == len(vowels)]:
        most = max(_shared(group, sounds) for sounds in fitting)
        nearest = [sounds for sounds in fitting if _shared(group, sounds) == most]
        nearest = [sounds for sounds in in_place if sounds in nearest] or nearest
        return [stressed(group, stresses(sounds)) for sounds in nearest]
    places = sorted(range(len(vowels)), key=lambda at: vowels[at] in ("AH", "ER"))
    return [stressed(group, (int(at == main) for at in range(len(vowels)))) for main in places]


def _shared(phones: Sounds, sounds: Sounds) -> int:
    pairs = zip(phones, without_stress(sounds), strict=False)
    return sum(ours == theirs for ours, theirs in pairs)
