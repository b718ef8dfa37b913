"""Where in a long text each heard sound belongs, worked out one sound at a time.

It is a Viterbi search with two states at each phone of the text: reading there, and talking about
something else. Scores are log odds against chance, so talk that is off the text scores nothing.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE
from pronounce.text.script import Script

OFF_TEXT = -1

MISHEARD = 0.3
"""The share of a learner's sounds that are taken to tell nothing."""
# Costs, in nats.
EXTRA_SOUND = 1.5
GAP, GAP_PHONE = 1.0, 0.8
LEAVING = 5.0
JUMP_TO_A_SENTENCE, JUMP_INTO_ONE = 8.0, 13.0
JUMP_DISTANCE, JUMP_BACK = 1.5, 1.0
"""Of two places with the same words, the next one is the likelier."""


class Tracker:
    def __init__(self, scripts: Sequence[Script]) -> None:
        words = [(line, word) for line, script in enumerate(scripts) for word in script.words]
        phones = [
            (line, number, COLUMNS[phone])
            for number, (line, word) in enumerate(words)
            for phone in word.pronunciations[0].phones
        ]
        self.line_of, self.word_of, self._columns = np.array(phones).T
        """For each phone of the text."""
        counts = np.bincount(self._columns, minlength=SILENCE) + 20
        self._chance = counts / counts.sum()
        self._places = np.arange(len(phones) + 1, dtype=np.int32)
        starts = np.diff(self.line_of, prepend=-1, append=-1) != 0
        away = np.arange(-len(phones), len(phones) + 1)
        self._landing = np.where(starts, JUMP_TO_A_SENTENCE, JUMP_INTO_ONE)
        self._distance = JUMP_DISTANCE * np.log1p(np.abs(away) / 30) + JUMP_BACK * (away < 0)
        # By how many phones of the text lie behind: reading, and off the text.
        self._scores = np.full((2, len(self._places)), -1e9)
        self._scores[:, 0] = 0
        self._sources: list[NDArray[np.int32]] = []

    def add(self, heard: NDArray[np.float32]) -> None:
        """Take one more sound, as the probability of each phone."""
        places, size = self._places, len(self._places)
        reading, off = self._scores
        best = np.maximum(reading, off)
        state = places + size * (off > reading).astype(np.int32)
        ready, source = self._best_way_to_each_phone(best)

        fit = np.log(MISHEARD + (1 - MISHEARD) * heard[:SILENCE] / self._chance)
        moved = np.r_[-np.inf, ready[:-1] + fit[self._columns]]
        stayed, left = reading - EXTRA_SOUND, reading - LEAVING
        by_reading = np.where(moved > stayed, np.roll(state[source], 1), places)
        self._sources.append(np.r_[by_reading, np.where(left > off, places, places + size)])
        self._scores = np.stack([np.maximum(moved, stayed), np.maximum(left, off)])

    def path(self) -> list[int]:
        """For each sound that is not yet forgotten, its phone in the text or `OFF_TEXT`."""
        state, path = int(self._scores.argmax()), []
        for sources in reversed(self._sources):
            path.append(state - 1 if 0 < state < len(self._places) else OFF_TEXT)
            state = int(sources[state])
        return path[::-1]

    def forget(self, sounds: int) -> None:
        """The earliest."""
        del self._sources[:sounds]

    def _best_way_to_each_phone(
        self, best: NDArray[np.float64]
    ) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
        """Its score and where it comes from: straight on, over a gap, or by a jump."""
        places, leader = self._places, int(best.argmax())
        tilted = best + GAP_PHONE * places
        highest = np.maximum.accumulate(tilted)
        over_gap = highest - GAP_PHONE * places - GAP
        gap_start = np.maximum.accumulate(np.where(tilted == highest, places, 0))
        jumped = (
            best[leader] - self._landing - self._distance[len(places) - 1 - leader :][: len(places)]
        )
        ready = np.maximum(best, np.maximum(over_gap, jumped))
        return ready, np.where(ready == best, places, np.where(ready == jumped, leader, gap_start))
