"""Words, flags, regions and tips, all derived here so that they never contradict each other."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from pronounce.scoring.attempt import Attempt
from pronounce.scoring.diagnosis import diagnose, hear_stress
from pronounce.scoring.result import (
    FLAG_AT,
    PhoneResult,
    Region,
    SyllableResult,
    WordResult,
    unmeasured_word,
    worst_phone,
)
from pronounce.text.script import Script, Syllable
from pronounce.wording.tips import tip

Numbers = NDArray[np.float64] | None

DOUBTFUL_AT = 0.2
POOR_RECORDING_POWER = 3
"""So that it takes 0.8 to flag what may be the microphone's fault."""
FLAGGED_PHONE_SCORE = 70
"""The phone score that stands for a difference of 0.5, when no scorer gives a difference."""


def settle_difference(
    attempt: Attempt, difference: Numbers, phone_scores: Numbers, poor_recording: bool
) -> Numbers:
    """The difference at each frame, rounded as it is shown, so that 0.5 always means flagged."""
    if difference is None and phone_scores is not None:
        by_phone = np.interp(phone_scores, [0, FLAGGED_PHONE_SCORE, 100], [1, FLAG_AT, 0])
        difference = attempt.alignment.per_frame(by_phone)
    if difference is None:
        return None
    return np.round(difference ** (POOR_RECORDING_POWER if poor_recording else 1), 3)


def regions_of(attempt: Attempt, difference: Numbers) -> list[Region]:
    if difference is None:
        return []
    edges = np.flatnonzero(np.diff(difference >= FLAG_AT, prepend=False, append=False))
    return [
        Region(
            attempt.seconds_at(start), attempt.seconds_at(end), float(difference[start:end].max())
        )
        for start, end in edges.reshape(-1, 2).tolist()
    ]


def unmeasured_words(script: Script) -> list[WordResult]:
    return [unmeasured_word(word.text, word.pronunciations[0], "omitted") for word in script.words]


def measured_words(
    attempt: Attempt, difference: Numbers, word_scores: Numbers, phone_scores: Numbers
) -> list[WordResult]:
    alignment = attempt.alignment
    aligned, diagnosed = iter(alignment.phones), _phones(attempt, difference, phone_scores)
    words = []
    for number, pronunciation in enumerate(alignment.pronunciations):
        word = attempt.script.words[number]
        phones = list(islice(aligned, len(pronunciation.phones)))
        if not phones[0].read:
            words.append(unmeasured_word(word.text, pronunciation, "omitted"))
            continue
        syllables = [
            _syllable(syllable, list(islice(diagnosed, len(syllable.phones))))
            for syllable in pronunciation.syllables
        ]
        scores = [p.score for s in syllables for p in s.phones if p.score is not None]
        if word_scores is not None:
            scores = [float(word_scores[number])]
        words.append(
            WordResult(
                text=word.text,
                status="mispronounced" if any(s.flagged for s in syllables) else "ok",
                score=round(sum(scores) / len(scores), 1) if scores else None,
                start=syllables[0].start,
                end=syllables[-1].end,
                stress=hear_stress(word, pronunciation, phones, attempt.posteriorgram),
                syllables=syllables,
            )
        )
    return words


def _phones(
    attempt: Attempt, difference: Numbers, scores: Numbers
) -> Iterator[tuple[PhoneResult, float | None]]:
    """Each phone that was read, with its highest difference."""
    rivals = zip(attempt.rivals.instead, attempt.rivals.after, strict=True)
    for number, phone in enumerate(attempt.alignment.phones):
        if phone.read:
            high = None if difference is None else float(difference[phone.start : phone.end].max())
            result = diagnose(phone, *next(rivals), doubtful=high is None or high >= DOUBTFUL_AT)
            result.start, result.end = map(attempt.seconds_at, (phone.start, phone.end))
            result.score = None if scores is None else round(float(scores[number]), 1)
            yield result, high


def _syllable(syllable: Syllable, phones: list[tuple[PhoneResult, float | None]]) -> SyllableResult:
    result = SyllableResult(
        text=syllable.text,
        stress=syllable.stress,
        difference=max((high for _, high in phones if high is not None), default=None),
        start=phones[0][0].start,
        end=phones[-1][0].end,
        phones=[phone for phone, _ in phones],
    )
    if result.difference is not None and result.difference >= FLAG_AT:
        by_difference = sorted(phones, key=lambda pair: -(pair[1] or 0))
        worst = worst_phone(phone for phone, _ in by_difference)
        result.flagged = True
        result.tip = tip(
            worst.expected,
            worst.heard,
            stress=syllable.stress,
            dropped=worst.dropped,
            added=worst.added,
        )
    return result
