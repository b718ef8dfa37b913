"""The gaps between words, and the pace."""

from itertools import pairwise
from typing import NamedTuple

from pronounce.acoustics.loudness import AUDIBLE_DB, speech_level
from pronounce.audio.samples import FRAME_SECONDS
from pronounce.prosody.phrasing import Join, joins
from pronounce.prosody.utterance import Span, Utterance

PAUSE_SECONDS = 0.25
"""Anything shorter may be the closure of a consonant."""
ROOM_DB = 8


class Gap(NamedTuple):
    word: int
    """The one before it."""
    join: Join
    span: Span
    silence: float
    """Its seconds, without those of any filler, cough or false start."""


def gaps(utterance: Utterance) -> list[Gap]:
    """One after each word, even if empty, except where a word was left out."""
    levels, ties = utterance.levels, joins(utterance.words)
    quiet = levels < max(speech_level(levels) - AUDIBLE_DB, levels.min() + ROOM_DB)
    found = []
    for (word, before), (following, after) in pairwise(utterance.spans.items()):
        if following == word + 1:
            span = Span(before.end, after.start)
            silence = int(quiet[span.frames].sum()) * FRAME_SECONDS if span.seconds else 0
            found.append(Gap(word, ties[word], span, silence))
    return found


def words_per_minute(utterance: Utterance) -> float | None:
    """With the pauses."""
    count = len(utterance.spans)
    return 60 * count / utterance.whole.seconds if count > 1 else None


def syllables_per_second(utterance: Utterance) -> float:
    """Without them."""
    between = (Span(one.end, other.start) for one, other in pairwise(utterance.spans.values()))
    paused = sum(max(gap.seconds - PAUSE_SECONDS, 0) for gap in between)
    return len(utterance.vowels) / (utterance.whole.seconds - paused)
