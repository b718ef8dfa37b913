"""Each training clip's phone evidence, with what a scorer should say of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray

from pronounce.acoustics.evidence import Evidence
from pronounce.acoustics.speech import Acoustics
from pronounce.scoring.attempt import Attempt
from pronounce.text import read_script
from pronounce.text.script import Script
from pronounce.training.clips import Clip
from pronounce.training.frames import WELL_SAID
from pronounce.training.mistakes import with_mistakes
from pronounce.training.store import Encoded

ASPECTS = ("total", "accuracy", "fluency", "prosodic")
MISTAKE_MARK = 0.1
NATIVE_MISTAKE_COPIES = 3
LEARNER_MISTAKE_SHARE = 0.3
OFF_SCRIPT_SHARE = 0.1
BLURRED = 3.0

Kind: TypeAlias = Literal["learner", "native", "mistaken", "off_script"]
Labels: TypeAlias = NDArray[np.float32]


@dataclass(frozen=True)
class Example:
    """Labels run from 0 to 1, where 1 is perfect, and are NaN where unknown."""

    kind: Kind
    clip: Clip
    evidence: Evidence
    phone_marks: Labels
    word_marks: Labels
    """For each phone, its word's."""
    sentence_marks: Labels
    """In the order of `ASPECTS`."""
    syllables: NDArray[np.int64]
    """For each phone, its syllable's number."""


class Replayed(Attempt):
    """An attempt whose features are already known."""

    def __init__(self, acoustics: Acoustics, encoded: Encoded, script: Script) -> None:
        super().__init__(acoustics, encoded.samples, script)
        self.samples = self.recording  # its ends were cut before it was encoded
        self.features = torch.from_numpy(encoded.features).float()
        self._encoded = encoded

    def against(self, script: Script) -> Attempt:
        """The same speech, heard once, held against another text."""
        other = Replayed(self.acoustics, self._encoded, script)
        other.posteriorgram = self.posteriorgram
        return other


def script_of(clip: Clip) -> Script:
    """A learner was marked against given phones; a native may use any accepted ones."""
    return read_script(clip.text, clip.phones if clip.rated else None)


def examples_of(
    attempt: Replayed, clip: Clip, other: Script, chance: Generator
) -> Iterator[Example]:
    """The clip as it is, then with simulated mistakes, and now and then as another sentence."""
    words = attempt.alignment.pronunciations
    if rated := clip.rated:
        marks = [[mark / 2 for mark in word.phones_accuracy] for word in rated.words]
        word_marks = [_mean_mark(word, "accuracy") for word in rated.words]
        sentence = [_mean_mark(rated, aspect) for aspect in ASPECTS]
    else:
        marks = [[1.0] * len(word.phones) for word in words]
        word_marks, sentence = [1.0] * len(words), [1.0] * len(ASPECTS)
    yield from _example(
        "learner" if rated else "native", attempt, clip, marks, word_marks, sentence
    )

    well_said = {n: word for n, word in enumerate(words) if min(marks[n]) >= WELL_SAID / 2}
    # Where the speaker blurred a sound, nobody knows whether a changed text is any more wrong.
    read = [phone for phone in attempt.alignment.phones if phone.read]
    for phone, rivals in zip(read, attempt.rivals.instead, strict=True):
        if rivals.max() > BLURRED:
            well_said.pop(phone.word, None)
    copies = int(chance.random() < LEARNER_MISTAKE_SHARE) if rated else NATIVE_MISTAKE_COPIES
    for _ in range(copies if well_said else 0):
        script, wrong = with_mistakes(attempt.script, well_said, other, chance)
        mistaken = attempt.against(script)
        new_marks, new_word_marks = list(marks), list(word_marks)
        for number, word in enumerate(mistaken.alignment.pronunciations):
            if number in wrong:
                places = range(len(word.phones))
                new_marks[number] = [MISTAKE_MARK if i in wrong[number] else 1 for i in places]
                new_word_marks[number] = 0.6 * float(np.mean(new_marks[number]))
            elif not rated:
                new_marks[number] = [1.0] * len(word.phones)
        # About what the experts take off for this share of wrong words.
        kept = 1 - 0.5 * (len(wrong) / len(words)) ** 0.6
        lowered = [sentence[0] * kept, sentence[1] * kept, np.nan, np.nan]
        yield from _example("mistaken", mistaken, clip, new_marks, new_word_marks, lowered)

    if chance.random() < OFF_SCRIPT_SHARE and other.text != attempt.text:
        astray = attempt.against(other)
        unknown = [[np.nan] * len(word.phones) for word in astray.alignment.pronunciations]
        sentence = [0, 0, np.nan, np.nan]
        yield from _example("off_script", astray, clip, unknown, [np.nan] * len(unknown), sentence)


def _mean_mark(rated: object, aspect: str) -> float:
    """The five experts' mean where the corpus has it: it is less noisy than their median."""
    marks = getattr(rated, "raters").get(aspect) or [getattr(rated, aspect)]  # noqa: B009
    return float(np.array(marks, float).mean() / 10)


def _example(
    kind: Kind,
    attempt: Attempt,
    clip: Clip,
    marks: Sequence[Sequence[float]],
    word_marks: Sequence[float],
    sentence: Sequence[float],
) -> Iterator[Example]:
    alignment = attempt.alignment
    if alignment.read.sum() < 2:
        return
    phone_marks = np.concatenate(marks, dtype=np.float32)
    first, last = clip.dropped
    # Sound that augmentation silenced is neither right nor the speaker's fault.
    silenced = [first < last and p.start <= last and first <= p.end for p in alignment.phones]
    phone_marks[silenced] = np.nan
    sizes = [len(s.phones) for word in alignment.pronunciations for s in word.syllables]
    yield Example(
        kind,
        clip,
        attempt.evidence._replace(features=attempt.evidence.features.half()),
        phone_marks[alignment.read],
        np.array([word_marks[p.word] for p in alignment.phones if p.read], np.float32),
        np.array(sentence, np.float32),
        np.repeat(np.arange(len(sizes)), sizes)[alignment.read],
    )
