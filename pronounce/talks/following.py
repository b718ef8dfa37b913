"""Follow a run-through as it is spoken, and cut it into a piece for each sentence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pronounce.acoustics.loudness import frame_levels
from pronounce.acoustics.posteriorgram import SILENCE
from pronounce.audio.samples import FRAME_SAMPLES, SAMPLE_RATE, Samples
from pronounce.scoring.content import status_of
from pronounce.talks.tracking import OFF_TEXT, Tracker
from pronounce.text.script import Script

if TYPE_CHECKING:
    from pronounce import Coach

WINDOW_FRAMES = 150
"""Heard at a time, less what follows the quietest moment of its second half."""
QUIET_FRAMES = 8
ASIDE_SOUNDS = 14
"""Fewer sounds off the text stay with their sentence, for the scorers to name."""
SETTLED_SOUNDS = 20
"""A cut is trusted once this many have been heard after it."""
MOST_SOUNDS = 600
LONG_PAUSE_SECONDS = 1.2
MARGIN_SECONDS = 0.4
NEARBY_SOUNDS = 2


class Span(NamedTuple):
    start: float
    end: float


@dataclass(frozen=True)
class Piece:
    line: int
    """The sentence that is being read; for an aside, the one before it, or -1."""
    spans: tuple[Span, ...]
    """In the whole recording. Long pauses and asides lie between them."""
    is_aside: bool = False


class Follower:
    def __init__(self, coach: Coach, scripts: Sequence[Script]) -> None:
        self.words_read = 0
        """How far into the text the speaker is."""
        self._coach, self._tracker = coach, Tracker(scripts)
        self._unheard = np.zeros(0, np.float32)
        self._heard_until = self._cut_until = 0.0
        self._sounds: list[Span] = []
        self._line = -1

    def hear(self, samples: Samples) -> Iterator[Piece]:
        """Take more of the recording, and give the pieces that it completes."""
        self._unheard = np.concatenate([self._unheard, samples])
        while len(self._unheard) >= WINDOW_FRAMES * FRAME_SAMPLES:
            self._listen(_quietest_moment(self._unheard[: WINDOW_FRAMES * FRAME_SAMPLES]))
            yield from self._pieces(everything=len(self._sounds) > MOST_SOUNDS)

    def finish(self) -> Iterator[Piece]:
        if len(self._unheard) >= QUIET_FRAMES * FRAME_SAMPLES:
            self._listen(len(self._unheard))
        yield from self._pieces(everything=True)

    def _listen(self, length: int) -> None:
        window, self._unheard = self._unheard[:length], self._unheard[length:]
        began, self._heard_until = self._heard_until, self._heard_until + length / SAMPLE_RATE
        attempt = self._coach.listen(window)
        if status_of(attempt) == "no_speech":
            return
        phones, end = attempt.posteriorgram.phones, 0
        for column, run in groupby(phones.argmax(1).tolist()):
            start, end = end, end + len(list(run))
            if column != SILENCE and end - start > 1:
                self._tracker.add(phones[start:end].mean(0))
                self._sounds.append(Span(*(began + attempt.seconds_at(f) for f in (start, end))))

    def _pieces(self, *, everything: bool) -> Iterator[Piece]:
        path = self._tracker.path()
        if read := [phone for phone in path if phone != OFF_TEXT]:
            self.words_read = int(self._tracker.word_of[read[-1]]) + 1
        cuts = [0, *self._cuts(path), *[len(path)] * everything]
        if not everything:
            cuts = [cut for cut in cuts if not cut or cut <= len(path) - SETTLED_SOUNDS]
        asides = _in_asides(path)
        for first, last in pairwise(cuts):
            own = [i for i in range(first, last) if not asides[i]]
            lines = [int(self._tracker.line_of[path[i]]) for i in own if path[i] != OFF_TEXT]
            before = self._line
            if lines:
                self._line = max(set(lines), key=lines.count)
                yield Piece(self._line, self._spans(own))
            for span in self._spans([i for i in range(first, last) if asides[i]]):
                is_later = lines and span.start > self._sounds[own[0]].start
                yield Piece(self._line if is_later else before, (span,), is_aside=True)
        if done := cuts[-1]:
            self._cut_until = self._sounds[done - 1].end
            self._tracker.forget(done)
            del self._sounds[:done]

    def _cuts(self, path: list[int]) -> Iterator[int]:
        """Before which sounds a new reading of a sentence begins."""
        line_of, latest = self._tracker.line_of, 0
        read = [(index, phone) for index, phone in enumerate(path) if phone != OFF_TEXT]
        for (before, old), (after, new) in pairwise(read):
            had_finished = old + 4 >= len(line_of) or line_of[old + 4] != line_of[old]
            if line_of[old] != line_of[new] or (new < old and had_finished):
                # The sounds at a sentence's edge are the least sure, so a pause near it counts.
                near = range(
                    max(latest + 1, before + 1 - NEARBY_SOUNDS),
                    min(len(path), after + 1 + NEARBY_SOUNDS),
                )
                if near:
                    latest = max(near, key=lambda at: (self._pause_before(at), -abs(at - after)))
                    yield latest

    def _pause_before(self, index: int) -> float:
        """In steps of 0.15 s, since a shorter one may be the closure of a consonant."""
        return (self._sounds[index].start - self._sounds[index - 1].end) // 0.15

    def _spans(self, chosen: list[int]) -> tuple[Span, ...]:
        """Those sounds, with as much of a margin as their neighbours leave."""
        sounds, spans = self._sounds, list[Span]()
        for index in chosen:
            start, end = sounds[index]
            earlier = sounds[index - 1].end if index else self._cut_until or -start
            later = sounds[index + 1].start if index + 1 < len(sounds) else np.inf
            joined = spans and index - 1 in chosen and start - earlier < LONG_PAUSE_SECONDS
            start = max(start - MARGIN_SECONDS, (earlier + start) / 2)
            end = min(end + MARGIN_SECONDS, (end + later) / 2, self._heard_until)
            spans.append(Span(spans.pop().start if joined else start, end))
        return tuple(spans)


def _quietest_moment(window: Samples) -> int:
    half = WINDOW_FRAMES // 2
    levels = np.convolve(frame_levels(window)[half:], np.ones(QUIET_FRAMES), "valid")
    return (half + int(levels.argmin()) + QUIET_FRAMES // 2) * FRAME_SAMPLES


def _in_asides(path: list[int]) -> list[bool]:
    runs = [(off, len(list(run))) for off, run in groupby(phone == OFF_TEXT for phone in path)]
    return [off and length >= ASIDE_SOUNDS for off, length in runs for _ in range(length)]
