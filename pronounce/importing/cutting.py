"""Finding each sentence in a stretch of sound, and cutting it out if it was really said."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from pronounce.acoustics.alignment import AlignedPhone, align
from pronounce.acoustics.posteriorgram import SILENCE
from pronounce.audio.samples import FRAME_SAMPLES, SAMPLE_RATE, Samples
from pronounce.errors import InputError
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.coach import Coach
from pronounce.text.script import Script

LEAST_FIT = 0.7
LEAST_WORD_FIT = 0.35
LONG_WORD_PHONES = 4
MOST_STRAY_FRAMES = 15
"""Of speech that no word accounts for: subtitles often shorten what is said."""
LONGEST_GAP_FRAMES = 150
MARGIN_FRAMES = 10
FADE = np.linspace(0, 1, SAMPLE_RATE // 200, dtype=np.float32)


class Clip(NamedTuple):
    text: str
    samples: Samples | None
    """None if the sound does not match the text."""
    span: tuple[float, float] | None = None
    """Seconds into the stretch, if any of it was found."""


def cut(coach: Coach, samples: Samples, texts: Sequence[str]) -> list[Clip]:
    """The sentences are aligned together, so that none takes in its neighbour's words."""
    scripts = {at: script for at, text in enumerate(texts) if (script := _read(coach, text))}
    clips = [Clip(text, None) for text in texts]
    if not scripts or len(samples) < MARGIN_FRAMES * FRAME_SAMPLES:
        return clips
    attempt = coach.listen(samples)
    for at, phones in zip(scripts, _aligned(attempt, [*scripts.values()]), strict=True):
        if read := [phone for phone in phones if phone.read]:
            start, end = _with_margins(attempt, read[0].start, read[-1].end)
            fits = _matches(attempt, scripts[at], phones)
            clips[at] = Clip(texts[at], _faded(samples, start, end) if fits else None, (start, end))
    return clips


def _read(coach: Coach, text: str) -> Script | None:
    try:
        return coach.read(text)
    except InputError:  # a line in another alphabet, say
        return None


def _aligned(attempt: Attempt, scripts: Sequence[Script]) -> Iterator[list[AlignedPhone]]:
    """Each script's phones, with its words counted from 0."""
    whole = Script("", tuple(word for script in scripts for word in script.words))
    phones = align(whole, attempt.posteriorgram).phones
    for first, end in pairwise([0, *accumulate(len(script.words) for script in scripts)]):
        yield [p._replace(word=p.word - first) for p in phones if first <= p.word < end]


def _matches(attempt: Attempt, script: Script, phones: Sequence[AlignedPhone]) -> bool:
    """Every word is there, most sounds are the expected ones, and nothing else is said between."""
    if not all(phone.read for phone in phones):
        return False
    if any(after.start - before.end > LONGEST_GAP_FRAMES for before, after in pairwise(phones)):
        return False
    heard = attempt.posteriorgram.phones
    stray = attempt.posteriorgram.spoken.copy()
    by_word: list[list[float]] = [[] for _ in script.words]
    for phone in phones:
        frames = heard[phone.start : phone.end]
        fit = (frames[:, phone.column] / frames[:, :SILENCE].max(1)) ** 0.25
        stray[phone.start : phone.end] = False
        if not script.words[phone.word].guessed:
            by_word[phone.word].append(float(fit.mean()))
    fits = [fit for word in by_word for fit in word]
    return bool(
        fits
        and np.mean(fits) >= LEAST_FIT
        and all(
            np.mean(word) >= LEAST_WORD_FIT for word in by_word if len(word) >= LONG_WORD_PHONES
        )
        and stray[phones[0].start : phones[-1].end].sum() <= MOST_STRAY_FRAMES
    )


def _with_margins(attempt: Attempt, first: int, end: int) -> tuple[float, float]:
    """Seconds, with room for a weak sound at each end, but never over halfway to other speech."""
    spoken = attempt.posteriorgram.spoken

    def margin(outwards: np.ndarray) -> int:
        # A frame or two of the sentence's own first or last sound may lie outside it.
        others = np.flatnonzero(outwards[2 : 2 * MARGIN_FRAMES])
        return (int(others[0]) + 2) // 2 if len(others) else MARGIN_FRAMES

    start, end = first - margin(spoken[:first][::-1]), end + margin(spoken[end:])
    return attempt.seconds_at(start), attempt.seconds_at(end)


def _faded(samples: Samples, start: float, end: float) -> Samples:
    clip = samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)].copy()
    clip[: len(FADE)] *= FADE
    clip[-len(FADE) :] *= FADE[::-1]
    return clip
