"""Scored sound, the model's or the learner's, and the ways of laying one beside the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pronounce.audio.pitch import semitones
from pronounce.audio.samples import FRAME_SECONDS, SAMPLE_RATE, Samples, faded
from pronounce.errors import InputError
from pronounce.prosody.transplant import Match, transplant
from pronounce.scoring.result import Result, SyllableResult, WordResult
from pronounce.text.function_words import FUNCTION_WORDS
from pronounce.text.tokens import tokenize

MARGIN_SECONDS = 0.08
WORD_MARGIN_SECONDS = 0.03
BRIDGE_SECONDS = 0.04
SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9


@dataclass(frozen=True, eq=False)
class Recording:
    samples: Samples
    result: Result
    doubt: str | None = None
    """For a model voice that failed its check, the warning to show."""

    @cached_property
    def span(self) -> tuple[float, float]:
        """The start and end of the speech, without the silence around it."""
        seconds = len(self.samples) / SAMPLE_RATE
        times = [time for word in self.result.words for time in _times(word)]
        if not times:
            return 0.0, seconds
        times += [time for region in self.result.regions for time in (region.start, region.end)]
        return max(0.0, min(times) - MARGIN_SECONDS), min(seconds, max(times) + MARGIN_SECONDS)

    def speech(self) -> Samples:
        return self._cut(self.span[0] - MARGIN_SECONDS, self.span[1] + MARGIN_SECONDS)

    def word(self, index: int) -> Samples | None:
        """The sound of one word, if it was said."""
        if index >= len(self.result.words) or not (times := _times(self.result.words[index])):
            return None
        return self._cut(times[0] - WORD_MARGIN_SECONDS, times[1] + WORD_MARGIN_SECONDS)

    def words(self, words: Sequence[WordResult]) -> Samples:
        """From the first of these that was said to the last."""
        if not (times := [time for word in words for time in _times(word)]):
            raise InputError("Those words were not heard.")
        return self._cut(min(times) - 2 * MARGIN_SECONDS, max(times) + 2 * MARGIN_SECONDS)

    def loudness(self, columns: int) -> list[float]:
        """The outline of the speech in so many steps, each from 0 to 1."""
        start, end = (round(time * SAMPLE_RATE) for time in self.span)
        step = max(1, (end - start) // columns)
        speech = self.samples[start : start + step * columns]
        steps = np.pad(speech, (0, step * columns - len(speech))).reshape(columns, step).std(axis=1)
        # A floor keeps the hiss of an empty take from being drawn as speech.
        outline: list[float] = ((steps / max(steps.max(), 0.003)) ** 0.7).tolist()
        return outline

    def times_in(self, other: "Recording", times: Sequence[float]) -> list[float]:
        """When `other` reached the places in the sentence that this one reached at `times`."""
        anchors = [pair for match in self._matches(other) for pair in zip(*match, strict=True)]
        here, there = zip(*(anchors or zip(self.span, other.span, strict=True)), strict=True)
        matched: list[float] = np.interp(times, here, there).tolist()
        return matched

    def pitch_at(self, times: Sequence[float]) -> list[float | None]:
        """Semitones around this speaker's median, bridging consonants; None outside the speech."""
        when, tones = self._melody
        if not len(when):
            return [None] * len(times)
        start, end = when[0] - BRIDGE_SECONDS, when[-1] + BRIDGE_SECONDS
        smooth = np.convolve(np.pad(tones, 2, "edge"), SMOOTHING, "valid")
        melody = np.interp(times, when, smooth).tolist()
        return [tone if start <= t <= end else None for t, tone in zip(times, melody, strict=True)]

    @cached_property
    def beats(self) -> list[float]:
        """The middle of each syllable that carries a stress in the sentence."""
        tokens = tokenize(self.result.text) if self.result.text else []
        return [
            sum(times) / 2
            for token, word in zip(tokens, self.result.words, strict=False)
            for syllable in word.syllables
            if syllable.stress == 1 and (times := _times(syllable))
            if token.emphasised or token.key not in FUNCTION_WORDS
        ]

    @cached_property
    def pauses(self) -> list[tuple[int, float]]:
        """The word before each, and its middle."""
        from pronounce.prosody.timing import PAUSE_SECONDS

        said = [(at, times) for at, word in enumerate(self.result.words) if (times := _times(word))]
        return [
            (at, (before[1] + after[0]) / 2)
            for (at, before), (_, after) in pairwise(said)
            if after[0] - before[1] >= PAUSE_SECONDS
        ]

    def said_like(self, model: "Recording") -> Samples | None:
        """This speech with the model's melody and timing, if they have a word in common."""
        matches = self._matches(model)
        return transplant(self.samples, matches, model._melody) if matches else None

    def _matches(self, other: "Recording") -> list[Match]:
        return [
            Match((own[0], own[1]), (model[0], model[1]))
            for mine, theirs in zip(self.result.words, other.result.words, strict=False)
            for one, another in _matching_parts(mine, theirs)
            if (own := _times(one)) and (model := _times(another))
        ]

    @cached_property
    def _melody(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The voiced moments of the speech, and the semitones at each."""
        from pronounce.audio.pitch import steadied  # numba is slow to import

        tones = steadied(semitones(self.samples))
        when = (np.arange(len(tones)) + 0.5) * FRAME_SECONDS
        kept = ~np.isnan(tones) & (self.span[0] <= when) & (when <= self.span[1])
        return when[kept], tones[kept]

    def _cut(self, start: float, end: float) -> Samples:
        return faded(self.samples[max(0, round(start * SAMPLE_RATE)) : round(end * SAMPLE_RATE)])


def _times(part: WordResult | SyllableResult) -> tuple[float, ...]:
    return () if part.start is None or part.end is None else (part.start, part.end)


def _matching_parts(
    one: WordResult, other: WordResult
) -> Sequence[tuple[WordResult | SyllableResult, WordResult | SyllableResult]]:
    """Syllable for syllable, unless the word was said with two different numbers of them."""
    if len(one.syllables) == len(other.syllables):
        return list(zip(one.syllables, other.syllables, strict=True))
    return [(one, other)]
