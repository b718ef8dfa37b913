"""Gives a synthetic reading the melody that its text calls for. Pitch is in semitones.

The model voices learned from audiobooks. Left alone, they end most questions with a fall.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pronounce.audio.resynthesis import Numbers, resynthesise
from pronounce.audio.samples import FRAME_SAMPLES, FRAME_SECONDS, Samples
from pronounce.prosody import melody
from pronounce.prosody.phrasing import main_word, marked_phrases, sentences
from pronounce.prosody.utterance import Span, Utterance
from pronounce.text.script import Word

VERSION = 2
"""Shaped readings are kept on disk: raise this when they would change."""

LOW, HIGH = -2.0, 8.0
"""Where a rise starts and ends."""
PEAK, MARKED_PEAK, FLOOR = 3.0, 7.0, -5.0
LIVELY_RANGE = 3.5
FALL_FRAMES = 12
LEAD_IN_FRAMES, LEAD_OUT_FRAMES = 4, 6
SUBDUED = 0.5
"""What is left of the melody around a marked word."""
SUBDUED_PEAK = 1.5
MARKED_LENGTH, MARKED_DB = 1.3, 5.0
SHORTEST_TAIL_FRAMES, LAST_SYLLABLE_FRAMES = 8, 12
LONGEST = 1.8
MARGIN_FRAMES = 5
LOUDEST = 0.95

Line = tuple[Sequence[float], Sequence[float]]
"""Frames, and the pitch at each."""


class Part(NamedTuple):
    """What one sentence should do."""

    words: range
    tune: melody.Tune | None
    main: int
    marked: tuple[range, ...]


def plan(words: Sequence[Word]) -> list[Part]:
    """Empty where any melody will do, as for a word alone."""
    parts = []
    for sentence in sentences(words):
        tune: melody.Tune | None = "rise" if sentence.kind == "yes_no" else "fall"
        is_open = sentence.kind == "unknown" and words[sentence.words[-1]].pause == "?"
        if is_open or (tune == "fall" and len(sentence.words) == 1):
            tune = None
        marked = tuple(marked_phrases(words, sentence.words))
        if tune or marked:
            parts.append(Part(sentence.words, tune, main_word(words, sentence.words), marked))
    return parts


def shaped(samples: Samples, utterance: Utterance, parts: Sequence[Part]) -> Samples:
    """A sentence that is right already is left as it is."""
    pieces, done = [], 0
    for part in parts:
        span = utterance.span(part.words)
        if span is None or part.main not in utterance.spans:
            continue
        # A voice's own rises are too faint to copy.
        if part.marked or part.tune == "rise" or not _falls_clearly(utterance, part, span):
            start, end = max(span.start - MARGIN_FRAMES, done), span.end + MARGIN_FRAMES
            sentence = samples[start * FRAME_SAMPLES : end * FRAME_SAMPLES]
            pieces.append(samples[done * FRAME_SAMPLES : start * FRAME_SAMPLES])
            pieces.append(_reshaped(sentence, utterance, part, Span(start, span.end)))
            done = end
    whole = np.concatenate([*pieces, samples[done * FRAME_SAMPLES :]])
    limited: Samples = whole / max(1, float(np.abs(whole).max()) / LOUDEST)
    return limited


def _falls_clearly(utterance: Utterance, part: Part, span: Span) -> bool:
    is_lively = (melody.pitch_range(utterance, span) or 0) >= LIVELY_RANGE
    return is_lively and melody.ending(utterance, part.words) == "fall"


def _reshaped(samples: Samples, utterance: Utterance, part: Part, span: Span) -> Samples:
    """`samples` start at the first frame of `span`."""
    accents = [
        utterance.stressed(at)
        for phrase in part.marked
        if (at := main_word(utterance.words, phrase)) in utterance.spans
    ]
    main = utterance.stressed(part.main)
    vowels = utterance.sung(Span(min([main, *accents]).start, span.end)) or [main]
    voiced = span.start + np.flatnonzero(~np.isnan(utterance.melody[span.frames]))
    end = max(vowels[-1].end, int(voiced.max(initial=0)))
    tail = Span(min(main.start, end - SHORTEST_TAIL_FRAMES), end)
    lines = [_accent(accent) for accent in accents if accent != main or not part.tune]
    lengths = dict.fromkeys(accents, MARKED_LENGTH)
    if part.tune:
        peak = MARKED_PEAK if accents else PEAK
        lines.append(_rise(tail, main) if part.tune == "rise" else _fall(tail, main, peak))
        # A last syllable that is clipped short has no room for the move.
        needed = LAST_SYLLABLE_FRAMES / (end - vowels[-1].start)
        lengths[vowels[-1]] = max(min(needed, LONGEST), lengths.get(vowels[-1], 1))

    def tune(times: Numbers, tones: Numbers) -> Numbers:
        if accents:
            tones = np.minimum(tones * SUBDUED, SUBDUED_PEAK)
        elif part.tune == "rise":  # so that the end is the highest point
            tones = np.minimum(tones, PEAK + (tones - PEAK) * SUBDUED)
        for line in lines:
            tones = _laid_over(span.start + times / FRAME_SECONDS, tones, line)
        return tones

    stretches, gains = np.ones(span.end - span.start), np.zeros(span.end - span.start)
    for vowel, length in lengths.items():
        stretches[vowel.start - span.start : vowel.end - span.start] = length
    for accent in accents:
        gains[accent.start - span.start : accent.end - span.start] = MARKED_DB
    moments = np.arange(len(stretches) + 1) * FRAME_SECONDS
    times = [
        ((v.start - span.start) * FRAME_SECONDS, (v.end - span.start) * FRAME_SECONDS)
        for v in vowels
    ]
    return resynthesise(_amplified(samples, gains), tune, (moments, stretches), times)


def _rise(tail: Span, main: Span) -> Line:
    """Up from the main syllable, level along any that follow, and up again at the end."""
    top = max(tail.end - 3, (tail.start + tail.end) / 2)
    bend = min(main.end + FALL_FRAMES, tail.start + 0.55 * (top - tail.start))
    climb = max(bend, top - FALL_FRAMES)
    return (tail.start, bend, climb, top, np.inf), (LOW, PEAK, PEAK + 0.5, HIGH, HIGH)


def _fall(tail: Span, main: Span, peak: float) -> Line:
    """The same, upside down."""
    room = tail.end - tail.start
    turn = tail.start + min(0.6 * (main.end - main.start), 0.25 * room)
    low, bottom = min(turn + FALL_FRAMES, tail.start + 0.6 * room), tail.end - min(2, 0.2 * room)
    sink = max(low, bottom - FALL_FRAMES)
    frames = (tail.start, turn, low, sink, bottom, np.inf)
    return frames, (peak - 1, peak, LOW, LOW - 0.5, FLOOR, FLOOR)


def _accent(vowel: Span) -> Line:
    return (vowel.start, (vowel.start + vowel.end) / 2, vowel.end), (PEAK, MARKED_PEAK, PEAK + 2)


def _laid_over(frames: Numbers, tones: Numbers, line: Line) -> Numbers:
    at, wanted = line
    gone_in = (frames - at[0]) / LEAD_IN_FRAMES + 1
    share = np.clip(np.minimum(gone_in, (at[-1] - frames) / LEAD_OUT_FRAMES + 1), 0, 1)
    mixed: Numbers = tones + share * (np.interp(frames, at, wanted) - tones)
    return mixed


def _amplified(samples: Samples, decibels: Numbers) -> Samples:
    smooth = np.convolve(decibels, [0.25, 0.5, 0.25])[1:-1]
    at_samples = np.interp(
        np.arange(len(samples)) / FRAME_SAMPLES - 0.5, range(len(smooth)), smooth
    )
    return np.asarray(samples * 10 ** (at_samples / 20), np.float32)
