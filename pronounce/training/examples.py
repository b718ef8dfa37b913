"""Each training clip's phone evidence, with what a scorer should say of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, groupby
from typing import Literal, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from pronounce.acoustics.evidence import Evidence
from pronounce.scoring.attempt import Attempt
from pronounce.text.script import Script
from pronounce.training.clips import Clip
from pronounce.training.fitting import speaker_folds
from pronounce.training.frames import WELL_SAID
from pronounce.training.mistakes import with_mistakes, without_words
from pronounce.training.replay import Replayed

ASPECTS = ("total", "accuracy", "fluency", "prosodic")
MISTAKE_MARK = 0.1
NATIVE_MISTAKE_COPIES = 3
EXTRA_WORD_SHARE = 0.2
LEARNER_MISTAKE_SHARE = 0.3
OFF_SCRIPT_SHARE = 0.1
BLURRED = 3.0
FEWEST_TO_SHARE = 4

Kind: TypeAlias = Literal["learner", "native", "mistaken", "off_script"]
Labels: TypeAlias = NDArray[np.float32]


@dataclass(frozen=True)
class Example:
    """Labels run from 0 to 1, where 1 is perfect, and are NaN where unknown."""

    kind: Kind
    clip: Clip
    alone: bool
    """Whether it is a single word."""
    evidence: Evidence
    phone_marks: Labels
    word_marks: Labels
    """For each phone, its word's."""
    sentence_marks: Labels
    """In the order of `ASPECTS`."""
    syllables: NDArray[np.int64]
    """For each phone, its syllable's number."""


def share_of(examples: Sequence[Example], member: int, members: int) -> list[Example]:
    """Each member of an ensemble leaves out other speakers, on whom it can then be measured."""
    folds = speaker_folds([example.clip.speaker for example in examples], max(members, 2))
    return [e for e in examples if members < FEWEST_TO_SHARE or folds[e.clip.speaker] != member]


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
    if spliced := _spliced(attempt, clip):
        yield from _mistaken(attempt, clip, spliced, marks, word_marks, sentence)
        return
    yield from _example(
        "learner" if rated else "native", attempt, clip, marks, word_marks, sentence
    )

    well_said = {n: word for n, word in enumerate(words) if min(marks[n]) >= WELL_SAID / 2}
    # Where the speaker blurred a sound, nobody knows whether a changed text is any more wrong.
    judged = compress(attempt.alignment.phones, attempt.alignment.judged)
    for phone, rivals in zip(judged, attempt.rivals[0].instead, strict=True):
        if rivals.max() > BLURRED:
            well_said.pop(phone.word, None)
    copies = NATIVE_MISTAKE_COPIES - (len(words) == 1)
    if rated:
        copies = int(chance.random() < LEARNER_MISTAKE_SHARE)
    for _ in range(copies if well_said else 0):
        script, wrong = with_mistakes(attempt.script, well_said, other, chance)
        yield from _mistaken(attempt.reading(script), clip, wrong, marks, word_marks, sentence)

    shorter = without_words(attempt.script, chance)
    if shorter and not rated and chance.random() < EXTRA_WORD_SHARE:
        # The words beside an extra one are as good as ever.
        wordy = attempt.reading(shorter[0])
        if wordy.extra_speech:
            good = [[1.0] * len(word.phones) for word in wordy.alignment.pronunciations]
            yield from _example(
                "native", wordy, clip, good, [1.0] * len(good), [0.9, 0.95, 0.9, 0.95]
            )

    if len(words) > 1 and chance.random() < OFF_SCRIPT_SHARE and other.text != attempt.text:
        astray = attempt.reading(other)
        unknown = [[np.nan] * len(word.phones) for word in astray.alignment.pronunciations]
        sentence = [0, 0, np.nan, np.nan]
        yield from _example("off_script", astray, clip, unknown, [np.nan] * len(unknown), sentence)


def _spliced(attempt: Attempt, clip: Clip) -> dict[int, set[int]]:
    """Each word's phones in whose place another was put, unless that one is accepted too."""
    wrong: dict[int, set[int]] = {}
    for number, (_, sounds) in enumerate(groupby(clip.sounds, lambda sound: sound.word)):
        for at, sound in enumerate(sounds):
            if sound.phone != sound.meant:
                accepted = attempt.alignment.pronunciations[number].also_accepted[at]
                if sound.phone != accepted:
                    wrong.setdefault(number, set()).add(at)
    return wrong


def _mistaken(
    attempt: Attempt,
    clip: Clip,
    wrong: dict[int, set[int]],
    marks: Sequence[Sequence[float]],
    word_marks: Sequence[float],
    sentence: Sequence[float],
) -> Iterator[Example]:
    """The marks are those that the speech has without the `wrong` phones."""
    marks, word_marks = list(marks), list(word_marks)
    for number, word in enumerate(attempt.alignment.pronunciations):
        if number in wrong:
            places = range(len(word.phones))
            marks[number] = [MISTAKE_MARK if i in wrong[number] else 1 for i in places]
            word_marks[number] = 0.6 * float(np.mean(marks[number]))
        elif not clip.rated:
            marks[number] = [1.0] * len(word.phones)
    # About what the experts take off for this share of wrong words.
    kept = 1 - 0.5 * (len(wrong) / len(marks)) ** 0.6
    lowered = [sentence[0] * kept, sentence[1] * kept, np.nan, np.nan]
    if wrong:
        yield from _example("mistaken", attempt, clip, marks, word_marks, lowered)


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
    if alignment.judged.sum() < 2:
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
        len(alignment.pronunciations) == 1,
        attempt.evidence._replace(features=attempt.evidence.features.astype(np.float16)),
        phone_marks[alignment.judged],
        np.array([word_marks[p.word] for p in alignment.phones], np.float32)[alignment.judged],
        np.array(sentence, np.float32),
        np.repeat(np.arange(len(sizes)), sizes)[alignment.judged],
    )
