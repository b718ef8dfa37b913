"""The stretches of speech that the heads learn from: augmented, trimmed and labelled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import msgspec
import numpy as np
from numpy.random import Generator

from pronounce.acoustics.loudness import trim
from pronounce.audio.samples import FRAME_SAMPLES, FRAME_SECONDS, SAMPLE_RATE, Samples
from pronounce.evaluation.corpus import Utterance
from pronounce.training.augment import Augmented, augment, noise
from pronounce.training.passages import NOBODY, Passage, Sound
from pronounce.training.sphinx import STEPS_PER_SECOND

Kind: TypeAlias = Literal["native", "learner", "voice", "noise"]

TIGHT_SHARE = 0.25
LONGEST_ROOM = round(0.3 * SAMPLE_RATE)


class Clip(msgspec.Struct, kw_only=True):
    kind: Kind
    speaker: str
    text: str = ""
    phones: str | None = None
    """What is to be expected, where the dictionary would not do."""
    rated: Utterance | None = None
    """A learner's recording, with the experts' marks."""
    augmented: bool = False
    dropped: tuple[int, int] = (0, 0)
    """The frames that augmentation silenced."""
    sounds: list[Sound] = []
    """What a native said."""
    owners: list[int] = []
    """Each frame's place in `sounds`, or `NOBODY`."""
    states: list[int] = []
    """A native's triphone state in each frame."""


Cut: TypeAlias = tuple[Clip, Samples]


@dataclass(frozen=True)
class Clipper:
    """Makes one job's clips."""

    chance: Generator
    noises: Sequence[Samples]
    """Recordings of everyday noises."""

    def native(self, passage: Passage, speaker: str, alone: bool, slow: bool = False) -> Cut:
        """One that is `slow` already is slowed no more."""
        chance, pace = self.chance, 1.0
        samples, before = self.in_a_room(passage.samples) if alone else (passage.samples, 0)
        # Learners read slowly, and so does anyone who says one word.
        if alone and not slow and passage.owners[-1] != NOBODY:
            pace = chance.uniform(0.55, 0.95)
        elif not slow and chance.random() < 0.3:
            pace = chance.uniform(0.65, 1)
        augmented = pace != 1 or chance.random() < 0.55
        take = augment(samples, chance, self.noises, pace) if augmented else Augmented(samples)
        clip, speech, cut = _trimmed(take, "native", speaker, augmented)
        centres = (np.arange(len(speech) // FRAME_SAMPLES) + cut) * FRAME_SECONDS * pace
        steps = np.floor((centres - before / SAMPLE_RATE) * STEPS_PER_SECOND + 0.5).astype(int)
        said, inside = passage.said, (steps >= 0) & (steps < len(passage.owners))
        owners = np.where(inside, passage.owners.take(steps, mode="clip"), NOBODY)
        clip.owners = np.where(owners == NOBODY, NOBODY, np.searchsorted(said, owners)).tolist()
        clip.states = passage.states.take(steps, mode="clip").tolist()
        clip.sounds = [passage.sounds[at] for at in said]
        words = [[passage.sounds[at] for at in word] for word in passage.by_word]
        clip.text = " ".join(passage.words[word[0].word] for word in words)
        if alone or any(sound.phone != sound.meant for sound in clip.sounds):
            clip.phones = " | ".join(" ".join(sound.meant for sound in word) for word in words)
        return clip, speech

    def learner(self, utterance: Utterance, samples: Samples, augmented: bool) -> Cut:
        clip, speech = self._plain(samples, "learner", utterance.speaker, augmented)
        clip.text, clip.phones, clip.rated = utterance.text, utterance.phones, utterance
        return clip, speech

    def voice(self, samples: Samples, voice: str, text: str, phones: str, augmented: bool) -> Cut:
        clip, speech = self._plain(samples, "voice", voice, augmented)
        clip.text, clip.phones = text, phones
        return clip, speech

    def noise(self, number: int) -> Cut:
        """An everyday noise, or an empty room, in some with a bump or a breath."""
        chance = self.chance
        samples = noise(int(chance.integers(30, 150)) * FRAME_SAMPLES, chance, self.noises)
        if chance.random() < 0.3:
            length = int(chance.integers(FRAME_SAMPLES, 20 * FRAME_SAMPLES))
            start = chance.integers(len(samples) - length)
            fading = np.logspace(chance.uniform(0.5, 2.5), 0, length, dtype=np.float32)
            samples[start : start + length] += noise(length, chance) * fading
        return self._plain(samples, "noise", f"noise {number}", augmented=True)

    def in_a_room(self, samples: Samples) -> tuple[Samples, int]:
        """With some time before and after it, or else cut tight. Also how much comes before."""
        before, after = self.chance.integers(LONGEST_ROOM, size=2).tolist()
        if self.chance.random() < TIGHT_SHARE:
            return samples, 0
        return np.pad(samples, (before, after)), before

    def _plain(self, samples: Samples, kind: Kind, speaker: str, augmented: bool) -> Cut:
        take = augment(samples, self.chance, self.noises) if augmented else Augmented(samples)
        return _trimmed(take, kind, speaker, augmented)[:2]


def _trimmed(
    take: Augmented, kind: Kind, speaker: str, augmented: bool
) -> tuple[Clip, Samples, int]:
    speech, cut = trim(take.samples)
    start, end = (max(round(second / FRAME_SECONDS) - cut, 0) for second in take.dropped)
    clip = Clip(kind=kind, speaker=speaker, augmented=augmented, dropped=(start, end))
    return clip, speech, cut
