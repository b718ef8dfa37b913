"""How much a voice moves, which way it ends, and whether a word stands out. All in semitones."""

from typing import Literal, TypeAlias

import numpy as np

from pronounce.acoustics.loudness import speech_level
from pronounce.audio.pitch import Track
from pronounce.audio.samples import FRAME_SECONDS
from pronounce.prosody.utterance import Span, Utterance

Tune: TypeAlias = Literal["rise", "fall", "level"]

FEWEST_VOICED_FRAMES = 8
ENDING_FRAMES = 20
"""Voiced ones: about the last two syllables."""
HIGH_END, RISE = 3.0, 3.0
HELD_HIGH = 1.5
"""Many natives let the voice curl up as it fades. A question is up there for longer."""
STEEP_RISE = 5.0
LOW_END, FALL = -1.0, 2.0
TURN = 1.5
"""A move this large at the very end undoes the one before it."""
CREAK_DB, CREAK_FRAMES = 15, 3

DB_PER_SEMITONE = 3
DECLINATION = 1.0
"""What a voice sinks by anyway, in a second."""
EARLIER_ACCENT = 1.5
"""Speakers flatten what follows the word in focus, but may keep the accents before it."""
LATE_PEAK_FRAMES, RISE_FRAMES = 4, 20


def pitch_range(utterance: Utterance, span: Span) -> float | None:
    """From the 5th to the 95th percentile. None for a whisper."""
    tones = utterance.tones(span)
    if len(tones) < FEWEST_VOICED_FRAMES:
        return None
    low, high = _quantiles(tones, 0.05, 0.95)
    return high - low


def ending(utterance: Utterance, sentence: range) -> Tune | None:
    """None where too little of it is voiced to tell."""
    span = utterance.span(sentence)
    if span is None or len(tones := utterance.tones(span)) < FEWEST_VOICED_FRAMES:
        return None
    # The steadied melody stops a frame short, and a rise is highest in that frame.
    last = span.start + int(np.flatnonzero(~np.isnan(utterance.melody[span.frames]))[-1])
    end = float(np.median(utterance.pitch[last - 1 : last + 2]))
    usual, tail = float(np.median(tones)), tones[-ENDING_FRAMES:]
    very_end = tail[-ENDING_FRAMES // 3 :]
    if end - usual <= LOW_END and end - very_end.min() < TURN:
        return "fall" if tones.max() - end >= FALL else "level"
    # A voice that is this high, and still climbing, has broken off rather than dropped into creak.
    if end - max(usual, tail.min()) >= STEEP_RISE and end >= very_end.max():
        return "rise"
    if _creaks_after(utterance, last + 2, span):
        return None
    is_high = end - usual >= HIGH_END and very_end.mean() - usual >= HELD_HIGH
    rises = end - tail.min() >= RISE and very_end.max() - end < TURN
    return "rise" if is_high and rises else "level"


def prominence(utterance: Utterance, marked: range, sentence: range) -> float | None:
    """How far the marked words stand above the strongest other one, by pitch and loudness."""
    strengths = {at: x for at in sentence if (x := _strength(utterance, at)) is not None}
    own = [strength for at, strength in strengths.items() if at in marked]
    others = [
        strength - EARLIER_ACCENT * (at < marked.start)
        for at, strength in strengths.items()
        if not utterance.words[at].emphasised
    ]
    return max(own) - max(others) if own and others else None


def rise_from(utterance: Utterance, marked: range) -> float:
    """A question stresses a word by starting low on it, and rising soon after."""
    start = utterance.spans[marked[-1]].start
    tones = utterance.tones(Span(start, utterance.stressed(marked[-1]).end + RISE_FRAMES))
    return float((tones - np.minimum.accumulate(tones)).max(initial=0))


def _strength(utterance: Utterance, word: int) -> float | None:
    if word not in utterance.spans:
        return None
    vowel = utterance.stressed(word)
    reach = min(vowel.end + LATE_PEAK_FRAMES, utterance.spans[word].end)
    if not len(tones := utterance.tones(Span(vowel.start, reach))):
        return None
    loudness = float(utterance.levels[vowel.frames].max()) / DB_PER_SEMITONE
    return _quantiles(tones, 0.8)[0] + loudness + DECLINATION * vowel.start * FRAME_SECONDS


def _creaks_after(utterance: Utterance, frame: int, span: Span) -> bool:
    """Whether the last vowel goes on without a pitch, as it does when a voice falls into creak."""
    vowel = next((v.span for v in reversed(utterance.vowels) if v.span.end <= span.end), span)
    rest = utterance.levels[frame : vowel.end]
    return int((rest > speech_level(utterance.levels) - CREAK_DB).sum()) >= CREAK_FRAMES


def _quantiles(values: Track, *shares: float) -> list[float]:
    """NumPy's own takes longer than all the rest of a short take's measures."""
    ordered = np.sort(values)
    return [float(ordered[round(share * (len(ordered) - 1))]) for share in shares]
