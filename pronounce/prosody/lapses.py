"""What a teacher would remark on. Every limit lies outside natives' usual range."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from pronounce.prosody import melody, timing
from pronounce.prosody.phrasing import Join, Sentence, SentenceKind, marked_phrases, sentences
from pronounce.prosody.timing import Gap
from pronounce.prosody.utterance import Span, Utterance

LapseKind: TypeAlias = Literal["flat", "ending", "emphasis", "pause", "choppy", "fast", "slow"]

FLAT_RANGE, MONOTONE_RANGE = 2.5, 1.5
FLAT_SYLLABLES, FLAT_VOICED_FRAMES = 4, 15
"""The least in which a melody is expected."""

WRONG_TUNES: dict[SentenceKind, melody.Tune] = {"statement": "rise", "wh": "rise", "yes_no": "fall"}
ENDING_WORDS = 3
"""A word or two is often said as one of a list, with a rise."""
WRONG_ENDINGS_SHARE = 1 / 3

STANDS_OUT = 0.5
QUESTION_RISE = 3.0

STALL_SECONDS: dict[Join, float] = {"tight": 0.45, "phrase": 0.7, "loose": 1.1, "unknown": 1.8}
LONG_STALL_SECONDS = 2.5
WORDS_PER_STALL = 10
"""In a longer text, one stall weighs less."""
BREAK_SECONDS = 0.14
CHOPPY_BREAKS, CHOPPY_SHARE, EVERY_WORD_SHARE = 3, 0.5, 0.85

PACE_SYLLABLES = 8
SLOW, VERY_SLOW = 2.3, 1.5
FAST, VERY_FAST = 7.3, 9.0
"""In syllables a second."""

LEAST_SEVERITY = 0.4


class Lapse(NamedTuple):
    kind: LapseKind
    severity: float
    """From 0 to 1."""
    span: Span
    word: int | None = None
    sentence: SentenceKind | None = None
    """For an ending, what it does not suit."""


def find_lapses(
    utterance: Utterance, gaps: Sequence[Gap], pitch_range: float | None
) -> list[Lapse]:
    """In the order in which they are worth mending. One that explains others stands for them."""
    if not utterance.spans:
        return []
    parts = [*sentences(utterance.words)]
    breaks = [*_choppy(utterance, gaps)] or _stalls(gaps)
    tunes = [*_flat(utterance, pitch_range)] or [
        *_emphases(utterance, parts),
        *_endings(utterance, parts),
    ]
    pace = [] if breaks else [*_pace(utterance)]
    return [*breaks[:1], *tunes, *breaks[1:], *pace]


def _severity(value: float, limit: float, worst: float) -> float:
    beyond = min((value - limit) / (worst - limit), 1)
    return LEAST_SEVERITY + (1 - LEAST_SEVERITY) * beyond


def _flat(utterance: Utterance, pitch_range: float | None) -> Iterator[Lapse]:
    if pitch_range is None or pitch_range >= FLAT_RANGE or len(utterance.spans) < 2:
        return
    voiced = len(utterance.tones(utterance.whole))
    if len(utterance.vowels) < FLAT_SYLLABLES or voiced < FLAT_VOICED_FRAMES:
        return
    # A short rise at the end hardly widens the range, but nobody hears it as flat.
    if melody.ending(utterance, range(len(utterance.words))) != "rise":
        yield Lapse("flat", _severity(pitch_range, FLAT_RANGE, MONOTONE_RANGE), utterance.whole)


def _endings(utterance: Utterance, parts: Sequence[Sentence]) -> Iterator[Lapse]:
    """In a paragraph, a rise here and there only says that more is coming."""
    judged = [
        part for part in parts if part.kind in WRONG_TUNES and len(part.words) >= ENDING_WORDS
    ]
    wrong = [p for p in judged if melody.ending(utterance, p.words) == WRONG_TUNES[p.kind]]
    for (*_, last), kind in wrong:
        if kind == "yes_no" or len(wrong) / len(judged) > WRONG_ENDINGS_SHARE:
            severity = (LEAST_SEVERITY if kind == "wh" else 1) / len(judged)
            yield Lapse("ending", severity, utterance.spans[last], last, kind)


def _emphases(utterance: Utterance, parts: Sequence[Sentence]) -> Iterator[Lapse]:
    for part in parts:
        for marked in marked_phrases(utterance.words, part.words):
            if (span := utterance.span(marked)) is None:
                continue
            if part.kind == "yes_no" and melody.rise_from(utterance, marked) >= QUESTION_RISE:
                continue
            lead = melody.prominence(utterance, marked, part.words)
            if lead is not None and lead < STANDS_OUT:
                yield Lapse("emphasis", 1 / len(parts), span, marked[-1])


def _choppy(utterance: Utterance, gaps: Sequence[Gap]) -> Iterator[Lapse]:
    joined = [gap for gap in gaps if gap.join != "free"]
    breaks = sum(gap.span.seconds >= BREAK_SECONDS for gap in joined)
    if breaks >= CHOPPY_BREAKS and (share := breaks / len(joined)) >= CHOPPY_SHARE:
        yield Lapse("choppy", _severity(share, CHOPPY_SHARE, EVERY_WORD_SHARE), utterance.whole)


def _stalls(gaps: Sequence[Gap]) -> list[Lapse]:
    """The worst first."""
    weight = WORDS_PER_STALL / max(len(gaps), WORDS_PER_STALL)
    stalls = [
        Lapse(
            "pause", weight * _severity(gap.silence, limit, LONG_STALL_SECONDS), gap.span, gap.word
        )
        for gap in gaps
        if (limit := STALL_SECONDS.get(gap.join)) and gap.silence >= limit
    ]
    return sorted(stalls, key=lambda stall: -stall.severity)


def _pace(utterance: Utterance) -> Iterator[Lapse]:
    if len(utterance.vowels) < PACE_SYLLABLES or len(utterance.spans) < ENDING_WORDS:
        return
    pace = timing.syllables_per_second(utterance)
    if pace < SLOW:
        yield Lapse("slow", _severity(pace, SLOW, VERY_SLOW), utterance.whole)
    elif pace > FAST:
        yield Lapse("fast", _severity(pace, FAST, VERY_FAST), utterance.whole)
