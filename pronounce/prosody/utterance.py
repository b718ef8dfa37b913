"""A reading of a text, word by word, as the measures of delivery see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.loudness import speech_level
from pronounce.audio.pitch import Track, steadied
from pronounce.audio.samples import FRAME_SECONDS
from pronounce.text.phones import VOWELS
from pronounce.text.script import Word

if TYPE_CHECKING:
    from pronounce.acoustics.alignment import AlignedPhone

SUNG_DB = 25


class Span(NamedTuple):
    """Frames from `start` up to `end`."""

    start: int
    end: int

    @property
    def frames(self) -> slice:
        return slice(self.start, self.end)

    @property
    def seconds(self) -> float:
        return (self.end - self.start) * FRAME_SECONDS


class Vowel(NamedTuple):
    word: int
    stress: int
    span: Span


@dataclass(frozen=True)
class Utterance:
    words: Sequence[Word]
    spans: dict[int, Span]
    """Of the words that were read, in order."""
    vowels: list[Vowel]
    pitch: Track
    """In semitones, inside the words only."""
    melody: Track
    """The same, steadied."""
    levels: NDArray[np.float32]

    @classmethod
    def of(
        cls,
        words: Sequence[Word],
        phones: Sequence["AlignedPhone"],
        pitch: Track,
        levels: NDArray[np.float32],
    ) -> "Utterance":
        spans: dict[int, Span] = {}
        vowels = []
        for phone in phones:
            if phone.read:
                spans[phone.word] = Span(spans.get(phone.word, phone).start, phone.end)
                if phone.phone in VOWELS:
                    vowels.append(Vowel(phone.word, phone.stress, Span(phone.start, phone.end)))
        in_words = np.full(len(pitch), np.nan)
        for span in spans.values():
            in_words[span.frames] = pitch[span.frames]
        return cls(words, spans, vowels, in_words, steadied(in_words), levels)

    @property
    def whole(self) -> Span:
        spans = [*self.spans.values()] or [Span(0, 0)]
        return Span(spans[0].start, spans[-1].end)

    def span(self, words: range) -> Span | None:
        """None unless the first and the last were read."""
        first, last = self.spans.get(words[0]), self.spans.get(words[-1])
        return Span(first.start, last.end) if first and last else None

    def stressed(self, word: int) -> Span:
        """The strongest vowel of a word that was read."""
        own = [vowel for vowel in self.vowels if vowel.word == word]
        strongest = max(reversed(own), key=lambda vowel: vowel.stress == 1, default=None)
        return strongest.span if strongest else self.spans[word]

    def sung(self, span: Span) -> list[Span]:
        """The vowels in it, as far as they are loud enough to carry a melody."""
        loud, found = self.levels > speech_level(self.levels) - SUNG_DB, []
        for vowel in self.vowels:
            frames = vowel.span.start + np.flatnonzero(loud[vowel.span.frames])
            if span.start <= vowel.span.start < span.end and len(frames):
                found.append(Span(int(frames[0]), int(frames[-1]) + 1))
        return found

    def tones(self, span: Span) -> Track:
        """The melody where it is voiced."""
        melody = self.melody[span.frames]
        return melody[~np.isnan(melody)]
