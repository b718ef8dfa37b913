"""Stress that is really moved in the audio: length, pitch and loudness.

Whisper knows where a word is usually stressed. Without this a head says that, not what it heard.
"""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from pronounce.audio.resynthesis import Numbers
from pronounce.text.phones import VOWELS
from pronounce.training.passages import STEP, Passage
from pronounce.training.sphinx import STEPS_PER_SECOND

UNMOVED_SHARE = 0.3
"""Words whose own stress is made stronger, so that resynthesis is no sign of a moved one."""
WORDS_CHANGED = 3
SMOOTHING = np.hanning(7) / np.hanning(7).sum()


def restressed(passage: Passage, chance: Generator) -> Passage:
    words = [word for word in passage.by_word if passage.sounds[word[0]].stress_known]
    if not words:
        return passage
    steps, sounds = len(passage.owners), [*passage.sounds]
    lengths, decibels, semitones = np.ones(steps), np.zeros(steps), np.full(steps, np.nan)
    for number in chance.permutation(len(words))[:WORDS_CHANGED]:
        vowels = [at for at in words[number] if sounds[at].phone in VOWELS]
        old = next(at for at in vowels if sounds[at].stress == 1)
        other = int(chance.choice([at for at in vowels if at != old]))
        strong, weak = (old, other) if chance.random() < UNMOVED_SHARE else (other, old)
        in_strong, in_weak = passage.owners == strong, passage.owners == weak
        lengths[in_strong] = np.clip(chance.uniform(12, 20) / in_strong.sum(), 1.1, 3)
        lengths[in_weak] = np.clip(chance.uniform(5, 9) / in_weak.sum(), 0.4, 0.95)
        louder = 10 * np.log10(_power(passage, in_weak) / _power(passage, in_strong))
        gap = np.clip(louder + chance.uniform(2, 8), 0, 18)
        decibels[in_strong], decibels[in_weak] = gap / 2, -gap / 2
        semitones[slice(*passage.span(words[number]))] = chance.uniform(-3, 0)
        peak, end = chance.uniform(2, 6), chance.uniform(0.5, 5)
        semitones[in_strong] = np.linspace(peak, end, in_strong.sum())
        for at in words[number]:
            sounds[at] = sounds[at]._replace(
                stress=int(sounds[at].syllable == sounds[strong].syllable)
            )

    gain = np.repeat(10 ** (np.convolve(decibels, SMOOTHING, "same") / 20), STEP)

    def melody(seconds: Numbers, own: Numbers) -> Numbers:
        wanted = semitones.take((seconds * STEPS_PER_SECOND).astype(int), mode="clip")
        return np.where(np.isnan(wanted), own, wanted)

    samples = (passage.samples * gain).astype(np.float32)
    return replace(passage, sounds=tuple(sounds), samples=samples).resynthesised(lengths, melody)


def _power(passage: Passage, steps: np.ndarray) -> float:
    return float(np.square(passage.samples.reshape(-1, STEP)[steps]).mean()) + 1e-10
