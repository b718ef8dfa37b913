"""The stretches of speech that the heads learn from, cut and augmented from the corpora."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

import msgspec
import numpy as np
from numpy.random import Generator

from pronounce.acoustics.loudness import trim
from pronounce.audio.files import read_audio
from pronounce.audio.samples import FRAME_SAMPLES, FRAME_SECONDS, SAMPLE_RATE, Samples
from pronounce.evaluation.corpus import Utterance
from pronounce.training.augment import Augmented, augment, noise
from pronounce.training.sphinx import STEPS_PER_SECOND, LabelledWord, Labels

CUT_AT_PAUSE = 25  # steps: a reader's pause at a comma must not teach that hesitating is native
MARGIN = 25


class Clip(msgspec.Struct, kw_only=True):
    kind: Literal["native", "learner", "voice", "noise"]
    speaker: str
    text: str = ""
    phones: str | None = None
    rated: Utterance | None = None
    """A learner's recording, with the experts' marks."""
    augmented: bool = False
    dropped: tuple[int, int] = (0, 0)
    """The frames that augmentation silenced."""
    spans: list[tuple[int, int]] = []
    """A native's frames of each phone."""
    states: list[int] = []
    """A native's triphone state in each frame."""


Cut: TypeAlias = tuple[Clip, Samples]


def native_clips(utterance: Utterance, labels: Labels, chance: Generator) -> Iterator[Cut]:
    """A native's recording in phrases about as long as the learners' sentences."""
    samples = read_audio(utterance.audio)
    step = SAMPLE_RATE // STEPS_PER_SECOND
    for words, first, last in _phrases(labels):
        take = Augmented(samples[first * step : last * step])
        if augmented := chance.random() < 0.7:
            # Learners read slowly; a native who does so is still a native.
            pace = chance.uniform(0.65, 1) if chance.random() < 0.4 else 1
            take = augment(take.samples, chance, pace)
        clip, speech, cut = _trimmed(take, kind="native", speaker=utterance.speaker)
        clip.augmented = augmented
        centres = (np.arange(len(speech) // FRAME_SAMPLES) + cut) * FRAME_SECONDS
        steps = first + (centres * take.pace * STEPS_PER_SECOND + 0.5).astype(int)
        clip.states = np.take(labels.states, steps, mode="clip").tolist()
        for word in words:
            clip.spans += pairwise(steps.searchsorted([word.start, *word.phone_ends]).tolist())
        clip.text = " ".join(word.text for word in words)
        clip.phones = " | ".join(" ".join(word.phones) for word in words)
        yield clip, speech


def learner_clip(utterance: Utterance, chance: Generator, augmented: bool) -> Cut:
    samples = read_audio(utterance.audio)
    take = augment(samples, chance) if augmented else Augmented(samples)
    clip, speech, _ = _trimmed(take, kind="learner", speaker=utterance.speaker)
    clip.text, clip.phones, clip.rated = utterance.text, utterance.phones, utterance
    clip.augmented = augmented
    return clip, speech


def voice_clip(samples: Samples, voice: str, text: str, chance: Generator) -> Cut:
    augmented = chance.random() < 0.5
    take = augment(samples, chance) if augmented else Augmented(samples)
    clip, speech, _ = _trimmed(take, kind="voice", speaker=voice)
    clip.text, clip.augmented = text, augmented
    return clip, speech


def noise_clip(number: int, chance: Generator) -> Cut:
    """An empty room, in some with a bump or a breath."""
    samples = noise(int(chance.integers(30, 150)) * FRAME_SAMPLES, chance)
    if chance.random() < 0.5:
        length = int(chance.integers(FRAME_SAMPLES, 20 * FRAME_SAMPLES))
        start = chance.integers(len(samples) - length)
        fading = np.logspace(chance.uniform(0.5, 2.5), 0, length, dtype=np.float32)
        samples[start : start + length] += noise(length, chance) * fading
    clip, sound, _ = _trimmed(augment(samples, chance), kind="noise", speaker=f"noise {number}")
    return clip, sound


def _trimmed(
    take: Augmented, kind: Literal["native", "learner", "voice", "noise"], speaker: str
) -> tuple[Clip, Samples, int]:
    speech, cut = trim(take.samples)
    start, end = (max(round(second / FRAME_SECONDS) - cut, 0) for second in take.dropped)
    return Clip(kind=kind, speaker=speaker, dropped=(start, end)), speech, cut


def _phrases(labels: Labels) -> Iterator[tuple[Sequence[LabelledWord], int, int]]:
    """Runs of words between pauses, each with its first step and the one after its last."""
    words = labels.words
    pauses = [i for i in range(1, len(words)) if words[i].start - words[i - 1].end >= CUT_AT_PAUSE]
    for start, end in pairwise([0, *pauses, len(words)]):
        first = max(words[start].start - MARGIN, 0)
        yield words[start:end], first, min(words[end - 1].end + MARGIN, len(labels.states))
