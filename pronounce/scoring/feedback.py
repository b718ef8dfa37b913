"""Words, flags, regions and tips, all derived here so that they never contradict each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.alignment import AlignedPhone
from pronounce.acoustics.diagnosis import Fault
from pronounce.lazy import lazy
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.result import (
    FLAG_AT,
    PhoneResult,
    Region,
    StressResult,
    SyllableResult,
    WordResult,
    unmeasured_word,
)
from pronounce.scoring.stress import hear_stresses
from pronounce.text.ipa import sound_of
from pronounce.text.phones import VOWELS
from pronounce.text.script import Pronunciation, Script, Syllable
from pronounce.wording.tips import tip
from pronounce.wording.words import stress_tip

Numbers = NDArray[np.float64] | None

DOUBTFUL_AT = 0.2
POOR_RECORDING_POWER = 3
"""So that it takes 0.8 to flag what may be the microphone's fault."""
FLAGGED_PHONE_SCORE = 70
"""The phone score that stands for a difference of 0.5, when no scorer gives a difference."""
CLEAR_DIFFERENCE = 0.6
FOCUS_SOUNDS = 3


class Feedback(NamedTuple):
    words: list[WordResult]
    regions: list[Region]
    focus: list[str]


@dataclass
class _Phone:
    aligned: AlignedPhone
    result: PhoneResult
    frames: NDArray[np.float64]
    """A view of its stretch of the difference, which is empty if it has none."""
    fault: Fault | None

    @lazy
    def difference(self) -> float | None:
        return float(self.frames.max()) if len(self.frames) else None


def unmeasured_words(script: Script) -> list[WordResult]:
    words = [unmeasured_word(w.text, w.pronunciations[0], "omitted") for w in script.words]
    for result, word in zip(words, script.words, strict=True):
        result.guessed = word.guessed
    return words


def feedback_on(
    attempt: Attempt,
    difference: Numbers,
    word_scores: Numbers,
    phone_scores: Numbers,
    poor_recording: bool,
) -> Feedback:
    if difference is None and phone_scores is not None:
        by_phone = np.interp(phone_scores, [0, FLAGGED_PHONE_SCORE, 100], [1, FLAG_AT, 0])
        difference = attempt.alignment.per_frame(by_phone)
    if difference is not None:
        # Rounded as it is shown, so that 0.5 always means flagged.
        difference = np.round(difference ** (POOR_RECORDING_POWER if poor_recording else 1), 3)
    if not attempt.text:
        return Feedback([], _regions(attempt, difference), [])

    # What the core hears for itself needs flags to show it, and a recording that it can trust.
    trusted = difference is not None and not poor_recording
    phones = _phones(attempt, difference, phone_scores, trusted)
    stresses = {n: s for n, s in hear_stresses(attempt).items() if trusted or not _misplaced(s)}
    words = unmeasured_words(attempt.script)
    for number, own in groupby(phones, lambda phone: phone.aligned.word):
        score = None if word_scores is None else float(word_scores[number])
        said = attempt.alignment.pronunciations[number]
        _measure(words[number], said, [*own], score, stresses.get(number))
    return Feedback(words, _regions(attempt, difference), _focus(phones))


def _phones(attempt: Attempt, difference: Numbers, scores: Numbers, trusted: bool) -> list[_Phone]:
    """Each that was read. This clears the difference in guesses, and raises it at clear faults."""
    alignment, phones = attempt.alignment, []
    faults = dict(
        zip(np.flatnonzero(alignment.judged).tolist(), attempt.diagnosis.faults, strict=True)
    )
    for at in np.flatnonzero(alignment.read).tolist():
        aligned, fault = alignment.phones[at], faults.get(at)
        result = PhoneResult(expected=aligned.phone, heard=aligned.phone)
        result.start, result.end = map(attempt.seconds_at, (aligned.start, aligned.end))
        frames = np.zeros(0) if difference is None else difference[aligned.start : aligned.end]
        if alignment.guessed[aligned.word]:
            frames[:] = 0
            phones.append(_Phone(aligned, result, frames[:0], None))
            continue
        if trusted and fault and fault.clear:
            frames.clip(min=CLEAR_DIFFERENCE, out=frames)
        result.score = None if scores is None else round(float(scores[at]), 1)
        phones.append(_Phone(aligned, result, frames, fault))
    return phones


def _measure(
    word: WordResult,
    said: Pronunciation,
    phones: Sequence[_Phone],
    score: float | None,
    stress: StressResult | None,
) -> None:
    remaining = iter(phones)
    by_syllable = [[*islice(remaining, len(syllable.phones))] for syllable in said.syllables]
    word.syllables, word.stress = [*map(_syllable, said.syllables, by_syllable)], stress
    if stress and _misplaced(stress):
        vowel = next(p for p in by_syllable[stress.expected] if p.aligned.phone in VOWELS)
        vowel.frames.clip(min=CLEAR_DIFFERENCE, out=vowel.frames)
        right = word.syllables[stress.expected]
        right.flagged, right.difference = True, max(right.difference or 0, CLEAR_DIFFERENCE)
        right.tip = stress_tip(word)
    word.status = "mispronounced" if any(s.flagged for s in word.syllables) else "ok"
    word.start, word.end = word.syllables[0].start, word.syllables[-1].end
    scores = [phone.result.score for phone in phones if phone.result.score is not None]
    if score is not None and not word.guessed:
        scores = [score]
    word.score = round(sum(scores) / len(scores), 1) if scores else None


def _misplaced(stress: StressResult) -> bool:
    return stress.heard != stress.expected


def _regions(attempt: Attempt, difference: Numbers) -> list[Region]:
    if difference is None:
        return []
    edges = np.flatnonzero(np.diff(difference >= FLAG_AT, prepend=False, append=False))
    return [
        Region(
            attempt.seconds_at(start), attempt.seconds_at(end), float(difference[start:end].max())
        )
        for start, end in edges.reshape(-1, 2).tolist()
    ]


def _syllable(syllable: Syllable, phones: Sequence[_Phone]) -> SyllableResult:
    """Only a flagged syllable names what was heard: a result never says both "wrong" and ok."""
    result = SyllableResult(
        text=syllable.text,
        stress=syllable.stress,
        difference=max((p.difference for p in phones if p.difference is not None), default=None),
        start=phones[0].result.start,
        end=phones[-1].result.end,
        phones=[phone.result for phone in phones],
    )
    if result.difference is None or result.difference < FLAG_AT:
        return result
    doubtful = [phone for phone in phones if (phone.difference or 0) >= DOUBTFUL_AT]
    for phone in doubtful:
        if fault := phone.fault:
            phone.result.heard, phone.result.added = fault.heard, fault.added
            phone.result.dropped = fault.heard is None
    worst = max(doubtful, key=lambda p: (p.fault is not None, p.difference)).result
    result.flagged = True
    result.tip = tip(
        worst.expected,
        worst.heard,
        stress=syllable.stress,
        dropped=worst.dropped,
        added=worst.added,
    )
    return result


def _focus(phones: Sequence[_Phone]) -> list[str]:
    """The sounds with most to gain: those that are doubted most, and most often."""
    gains: dict[str, float] = defaultdict(float)
    for phone in phones:
        if phone.difference:
            gains[sound_of(phone.aligned.phone, phone.aligned.stress)] += phone.difference**2
    return sorted(gains, key=lambda sound: -gains[sound])[:FOCUS_SOUNDS]
