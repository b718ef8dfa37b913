"""The user's word on a word: "Xiaoming = SHOW-ming", "now [live] = L AY1 V", "Oyj = ignore"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pronounce.errors import InputError
from pronounce.text.endings import with_s
from pronounce.text.notation import parse_pronunciation
from pronounce.text.phones import Sounds
from pronounce.text.tokens import tokenize

IGNORE = "ignore"
_PHRASE = re.compile(r"([^\[\]]*)\[([^\[\]]*)\]([^\[\]]*)")


@dataclass(frozen=True)
class Entry:
    written: str
    """The word, or a phrase with the word in square brackets."""
    keys: tuple[str, ...]
    """Each word of it, as the dictionary would spell it."""
    at: int
    """Which of those the entry is about."""
    sounds: tuple[Sounds, ...]
    """Each accepted way, the voices' first. There is none for an ignored word."""


Entries = Sequence[Entry]


def parse_entries(lines: Iterable[tuple[int, str]], file_name: str) -> Entries:
    """From a file's numbered lines."""
    entries = []
    for number, line in lines:
        try:
            entries.append(parse_entry(line))
        except InputError as error:
            raise InputError(f"{file_name}, line {number}: {error}") from error
    return tuple(entries)


def parse_entry(line: str) -> Entry:
    written, equals, said = (part.strip() for part in line.rpartition("="))
    if not (written and equals and said):
        raise InputError("write a word, then =, then how it is said: Xiaoming = SHOW-ming")
    phrase = _PHRASE.fullmatch(written)
    before, word, after = map(tokenize, phrase.groups() if phrase else ("", written, ""))
    if len(word) != 1:
        raise InputError(f"{written[:40]!r} is not one word: give each word a line of its own")
    keys = tuple(token.key for token in (*before, *word, *after))
    ways = [] if said.lower() == IGNORE else said.split(",")
    sounds = dict.fromkeys(each for way in ways for each in parse_pronunciation(way))
    return Entry(written, keys, len(before), tuple(sounds))


def sounds_for(entries: Entries, keys: Sequence[str]) -> dict[int, tuple[Sounds, ...]]:
    """By the word's place among `keys`. A longer phrase wins, and then a later entry."""
    places: dict[str, list[int]] = {}
    for at, key in enumerate(keys):
        places.setdefault(key, []).append(at)
    found, possessives = {}, {}
    for entry in sorted(entries, key=lambda entry: len(entry.keys)):
        for at in places.get(entry.keys[entry.at], ()):
            start = at - entry.at
            if start >= 0 and tuple(keys[start : start + len(entry.keys)]) == entry.keys:
                found[at] = entry.sounds
        if len(entry.keys) == 1:
            for at in places.get(f"{entry.keys[0]}'s", ()):
                possessives[at] = tuple(map(with_s, entry.sounds))
    return possessives | found
