"""Scored sound, the model's or the learner's, and the ways of laying one beside the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pronounce.audio.pitch import semitones
from pronounce.audio.samples import FRAME_SECONDS, SAMPLE_RATE, Samples
from pronounce.scoring.result import Result, SyllableResult, WordResult

MARGIN_SECONDS = 0.08
WORD_MARGIN_SECONDS = 0.03
BRIDGE_SECONDS = 0.09
FADE_SAMPLES = 160


@dataclass(frozen=True, eq=False)
class Recording:
    samples: Samples
    result: Result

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
        anchors = [
            anchor
            for mine, theirs in zip(self.result.words, other.result.words, strict=False)
            for one, another in _matching_parts(mine, theirs)
            for anchor in zip(_times(one), _times(another), strict=False)
        ]
        here, there = zip(*(anchors or zip(self.span, other.span, strict=True)), strict=True)
        matched: list[float] = np.interp(times, here, there).tolist()
        return matched

    def pitch_at(self, times: Sequence[float]) -> list[float | None]:
        """Semitones around this speaker's median, bridging consonants; None in a pause."""
        voiced = np.flatnonzero(~np.isnan(self._semitones))
        if not len(voiced):
            return [None] * len(times)
        nearby = sliding_window_view(np.pad(self._semitones[voiced], 2, "reflect"), 5)
        when = (voiced + 0.5) * FRAME_SECONDS
        melody = np.interp(times, when, np.median(nearby, axis=1))
        return [
            float(tone) if np.abs(when - time).min() <= BRIDGE_SECONDS else None
            for time, tone in zip(times, melody, strict=True)
        ]

    @cached_property
    def _semitones(self) -> NDArray[np.float64]:
        return semitones(self.samples)

    def _cut(self, start: float, end: float) -> Samples:
        cut = self.samples[max(0, round(start * SAMPLE_RATE)) : round(end * SAMPLE_RATE)]
        from_edge = np.minimum(np.arange(len(cut)), np.arange(len(cut))[::-1])
        faded: Samples = cut * np.minimum(1, from_edge / FADE_SAMPLES).astype(np.float32)
        return faded


def _times(part: WordResult | SyllableResult) -> tuple[float, ...]:
    return () if part.start is None or part.end is None else (part.start, part.end)


def _matching_parts(
    one: WordResult, other: WordResult
) -> Sequence[tuple[WordResult | SyllableResult, WordResult | SyllableResult]]:
    """Syllable for syllable, unless the word was said with two different numbers of them."""
    if len(one.syllables) == len(other.syllables):
        return list(zip(one.syllables, other.syllables, strict=True))
    return [(one, other)]
