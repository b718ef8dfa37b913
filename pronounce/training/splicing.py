"""Mistakes that are really in the audio: a sound is replaced by another of the same speaker's.

Most of the results are not words, so a head that leans on the word around a sound gets them wrong.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from pronounce.acoustics.loudness import frame_levels, speech_level
from pronounce.audio.samples import Samples
from pronounce.text.phones import VOWELS
from pronounce.training.mistakes import CONFUSED_WITH
from pronounce.training.passages import NOBODY, STEP, Passage

UNCHANGED_SHARE = 0.3
"""Splices that put in the same sound again, so that a splice is no sign of a mistake."""
SHORTEST_STEPS = 5
OVERLAP = STEP // 2
RAMP = np.linspace(0, 1, OVERLAP, dtype=np.float32)

Setting: TypeAlias = tuple[str, str]
"""The vowels beside a consonant, which carry much of its sound. A vowel has none."""


class Donors:
    """Where one speaker says each phone."""

    def __init__(self, labelled: Sequence[Passage], heard: Callable[[int], Passage]) -> None:
        """`labelled` need no samples: `heard` gives one of them with its own."""
        self._labelled, self._heard = labelled, heard
        self._places: dict[tuple[str, Setting], list[tuple[int, int]]] = defaultdict(list)
        for number, passage in enumerate(labelled):
            for at in _clear(passage):
                self._places[passage.sounds[at].phone, _setting(passage, at)].append((number, at))

    def spliced(self, passage: Passage, chance: Generator) -> Passage:
        """With a sound changed in about every third word, where the speaker has one to give."""
        words = passage.by_word
        for number in chance.permutation(len(words))[: 1 + len(words) // 3]:
            for at in chance.permutation([a for a in _clear(passage) if a in words[number]]):
                if changed := self._changed(passage, int(at), chance):
                    passage = changed
                    break
        return passage

    def _changed(self, passage: Passage, at: int, chance: Generator) -> Passage | None:
        own, setting = passage.sounds[at].phone, _setting(passage, at)
        wanted = [own] if chance.random() < UNCHANGED_SHARE else CONFUSED_WITH[own]
        if not (offered := [phone for phone in wanted if (phone, setting) in self._places]):
            return None
        places = self._places[str(chance.choice(offered)), setting]
        beside = _beside(passage, at)

        def likeness(place: tuple[int, int]) -> int:
            theirs = _beside(self._labelled[place[0]], place[1])
            return sum(a == b for a, b in zip(beside, theirs, strict=True))

        number, theirs = max(
            (places[i] for i in chance.permutation(len(places))[:20]), key=likeness
        )
        return _splice(passage, at, self._heard(number), theirs)


def _clear(passage: Passage) -> list[int]:
    """The sounds that can be told for sure: stressed vowels, and consonants beside a vowel."""
    lengths = np.bincount(passage.owners[passage.owners != NOBODY])
    return [
        at
        for at in passage.said
        if lengths[at] >= SHORTEST_STEPS
        and (passage.sounds[at].stress == 1 or passage.sounds[at].phone not in VOWELS)
        and (passage.sounds[at].phone in VOWELS or any(_setting(passage, at)))
    ]


def _beside(passage: Passage, at: int) -> tuple[str, str]:
    start, end = passage.span([at])
    before = passage.owners[start - 1] if start else NOBODY
    after = passage.owners[end] if end < len(passage.owners) else NOBODY
    left, right = ("" if n == NOBODY else passage.sounds[n].phone for n in (before, after))
    return left, right


def _setting(passage: Passage, at: int) -> Setting:
    if passage.sounds[at].phone in VOWELS:
        return "", ""
    left, right = (phone if phone in VOWELS else "" for phone in _beside(passage, at))
    return left, right


def _extent(passage: Passage, at: int) -> tuple[int, int]:
    """The sound, with the nearer half of each vowel in its setting."""
    (start, end), (left, right) = passage.span([at]), _setting(passage, at)
    return (
        sum(passage.span([at - 1])) // 2 if left else start,
        (sum(passage.span([at + 1])) + 1) // 2 if right else end,
    )


def _splice(passage: Passage, at: int, donor: Passage, theirs: int) -> Passage:
    (start, end), (first, last) = _extent(passage, at), _extent(donor, theirs)
    louder = speech_level(frame_levels(passage.samples)) - speech_level(frame_levels(donor.samples))
    piece = donor.samples[first * STEP : last * STEP] * np.float32(10 ** (louder / 20))
    replaced: Samples = passage.samples[start * STEP : end * STEP]
    piece[:OVERLAP] += RAMP[::-1] * (replaced[:OVERLAP] - piece[:OVERLAP])
    piece[-OVERLAP:] += RAMP * (replaced[-OVERLAP:] - piece[-OVERLAP:])
    sounds = [*passage.sounds]
    sounds[at] = sounds[at]._replace(phone=donor.sounds[theirs].phone)
    owners = donor.owners[first:last] + at - theirs
    samples = [passage.samples[: start * STEP], piece, passage.samples[end * STEP :]]
    return replace(
        passage,
        sounds=tuple(sounds),
        owners=np.r_[passage.owners[:start], owners, passage.owners[end:]],
        states=np.r_[passage.states[:start], donor.states[first:last], passage.states[end:]],
        samples=np.concatenate(samples),
    )
