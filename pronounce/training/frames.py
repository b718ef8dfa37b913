"""What each frame of a training clip should be heard as."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import torch
from numpy.typing import NDArray

from pronounce.acoustics.alignment import align
from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE, PosteriorgramHead
from pronounce.text import read_script
from pronounce.text.phones import VOWELS
from pronounce.training.store import Encoded

UNKNOWN = -100  # the label that torch's losses pass over
WELL_SAID = 1.8
SPHINX_STATES = 10_000  # more than pocketsphinx has


@dataclass(frozen=True)
class Frames:
    speaker: str
    features: NDArray[np.float16]
    phones: NDArray[np.int64]
    states: NDArray[np.int64]
    """pocketsphinx's numbers."""
    stressed: NDArray[np.int64]
    expected: NDArray[np.int64]
    """The text's phone, however well it was said."""
    marks: NDArray[np.float32]
    """The experts' mark for that phone, from 0 to 2."""
    learner: bool

    @classmethod
    def silent(cls, encoded: Encoded) -> "Frames":
        clip, count = encoded.clip, len(encoded.features)
        phones, states, stressed, expected = (np.full(count, n) for n in (SILENCE, *[UNKNOWN] * 3))
        marks, learner = np.full(count, 2, np.float32), clip.rated is not None
        return cls(
            clip.speaker, encoded.features, phones, states, stressed, expected, marks, learner
        )

    def forget(self, first: int, end: int) -> None:
        for labels in (self.phones, self.states, self.expected):
            labels[first:end] = UNKNOWN


def native_frames(encoded: Encoded) -> Frames:
    clip, frames = encoded.clip, Frames.silent(encoded)
    spans = iter(clip.spans)
    for word in read_script(clip.text, clip.phones).words:
        syllables = word.pronunciations[0].syllables
        for syllable in syllables:
            for phone in syllable.phones:
                span = slice(*next(spans))
                frames.phones[span] = frames.expected[span] = COLUMNS[phone]
                frames.states[span] = clip.states[span]
                if phone in VOWELS and len(syllables) > 1:
                    frames.stressed[span] = syllable.stress == 1
    frames.forget(*clip.dropped)
    return frames


def placed_frames(encoded: Encoded, head: PosteriorgramHead) -> Frames:
    """A learner's or a model voice's pauses and phones, placed by a head trained on natives."""
    clip, frames = encoded.clip, Frames.silent(encoded)
    posteriorgram = head.posteriorgram(torch.from_numpy(encoded.features).float())
    alignment = align(read_script(clip.text, clip.phones), posteriorgram)
    frames.phones[alignment.columns != SILENCE] = UNKNOWN
    marks = [m for w in clip.rated.words for m in w.phones_accuracy] if clip.rated else repeat(2)
    for phone, mark in zip(alignment.phones, marks, strict=False):
        span = slice(phone.start, phone.end)
        frames.expected[span], frames.marks[span] = phone.column, mark
        if mark >= WELL_SAID:
            frames.phones[span] = phone.column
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
