"""What each frame of a training clip should be heard as."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import torch
from numpy.typing import NDArray

from pronounce.acoustics.alignment import Alignment
from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE
from pronounce.text.phones import VOWELS
from pronounce.training.passages import NOBODY
from pronounce.training.store import Encoded

UNKNOWN = -100  # the label that torch's losses pass over
WELL_SAID = 1.8
SPHINX_STATES = 10_000  # more than pocketsphinx has


@dataclass(frozen=True)
class Frames:
    encoded: Encoded
    phones: NDArray[np.int64]
    states: NDArray[np.int64]
    """pocketsphinx's numbers."""
    stressed: NDArray[np.int64]
    expected: NDArray[np.int64]
    """The text's phone, however well it was said."""
    marks: NDArray[np.float32]
    """The experts' mark for that phone, from 0 to 2."""

    @classmethod
    def silent(cls, encoded: Encoded) -> "Frames":
        count = len(encoded.steps)
        phones, states, stressed, expected = (np.full(count, n) for n in (SILENCE, *[UNKNOWN] * 3))
        return cls(encoded, phones, states, stressed, expected, np.full(count, 2, np.float32))

    def forget(self, first: int, end: int) -> None:
        for labels in (self.phones, self.states, self.stressed, self.expected):
            labels[first:end] = UNKNOWN


def native_frames(encoded: Encoded) -> Frames:
    clip, frames = encoded.clip, Frames.silent(encoded)
    owners = np.array(clip.owners)
    said = owners != NOBODY
    columns = np.array([COLUMNS[sound.phone] for sound in clip.sounds])
    stressed = np.array(
        [s.stress == 1 if s.stress_known and s.phone in VOWELS else UNKNOWN for s in clip.sounds]
    )
    frames.phones[said] = frames.expected[said] = columns[owners[said]]
    frames.states[said], frames.stressed[said] = np.array(clip.states)[said], stressed[owners[said]]
    frames.forget(*clip.dropped)
    return frames


def placed_frames(encoded: Encoded, alignment: Alignment) -> Frames:
    """A learner's or a model voice's pauses and phones, placed by a head trained on natives."""
    clip, frames = encoded.clip, Frames.silent(encoded)
    frames.phones[alignment.columns != SILENCE] = UNKNOWN
    marks = [m for w in clip.rated.words for m in w.phones_accuracy] if clip.rated else repeat(2)
    for phone, mark in zip(alignment.phones, marks, strict=False):
        span = slice(phone.start, phone.end)
        frames.expected[span], frames.marks[span] = phone.column, mark
        if mark >= WELL_SAID:
            frames.phones[span] = phone.column
        longer = len(alignment.pronunciations[phone.word].syllables) > 1
        if clip.kind == "voice" and longer and phone.phone in VOWELS:
            frames.stressed[span] = phone.stress == 1
    frames.forget(*clip.dropped)
    return frames


class StateInventory:
    """The states that the natives used, numbered within each phone. Silence has one."""

    def __init__(self, natives: Sequence[Frames]) -> None:
        seen = np.zeros((SILENCE + 1, SPHINX_STATES), bool)
        for frames in natives:
            known = frames.states != UNKNOWN
            seen[frames.phones[known], frames.states[known]] = True
        self.per_phone: list[int] = seen.sum(1).clip(min=1).tolist()
        self.numbers = torch.from_numpy(seen.cumsum(1) - 1)
