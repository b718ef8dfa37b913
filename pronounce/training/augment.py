"""Other rooms, microphones and voices, put on natives and learners alike.

The two classes come from different corpora. Without this a head learns to tell the corpora apart.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import soxr
from numpy.random import Generator

from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.audio.stretch import stretch

FADE = SAMPLE_RATE // 100
SHORTEST_WITH_A_GAP = 2 * SAMPLE_RATE


@dataclass(frozen=True)
class Augmented:
    samples: Samples
    dropped: tuple[float, float] = (0.0, 0.0)
    """Seconds between which the sound was silenced. Labels there no longer hold."""


def augment(
    samples: Samples, chance: Generator, noises: Sequence[Samples], pace: float = 1.0
) -> Augmented:
    pitch = chance.uniform(0.88, 1.25) if chance.random() < 0.5 else 1.0
    samples = change_voice(samples, pitch, pace)
    dropped = (0.0, 0.0)
    if len(samples) > SHORTEST_WITH_A_GAP and chance.random() < 0.1:
        start = chance.uniform(0, len(samples) / SAMPLE_RATE)
        dropped = (start, start + chance.uniform(0.04, 0.15))
        samples = samples.copy()
        samples[round(dropped[0] * SAMPLE_RATE) : round(dropped[1] * SAMPLE_RATE)] = 0
    if chance.random() < 0.35:
        samples = reverberate(samples, chance)
    if chance.random() < 0.55:
        samples = _add_noise(samples, chance, noises, -32, -12)
    if chance.random() < 0.5:
        samples = colour(samples, chance)
    if chance.random() < 0.4:
        samples = narrow(samples, int(chance.choice([8000, 8000, 8000, 11025])))
    return Augmented(change_gain(samples, chance), dropped)


def spoil(samples: Samples, chance: Generator, noises: Sequence[Samples]) -> Samples:
    """Bad enough to be named to the learner, who must not be blamed for what it hides."""
    if chance.random() < 0.25:
        return (samples * (_gain(chance, 8, 26) / float(np.abs(samples).max()))).clip(-1, 1)
    return _add_noise(samples, chance, noises, -14, -1)


def faded(samples: Samples) -> Samples:
    """So that a cut through speech does not click."""
    samples = samples.copy()
    samples[:FADE] *= np.linspace(0, 1, FADE)
    samples[-2 * FADE :] *= np.linspace(1, 0, 2 * FADE)
    return samples


def change_voice(samples: Samples, pitch: float, pace: float) -> Samples:
    """Scale pitch and formants together, as a shorter or longer throat does."""
    if pitch != 1:
        samples = soxr.resample(samples, SAMPLE_RATE * pitch, SAMPLE_RATE)
    return stretch(samples, pace / pitch)


def reverberate(samples: Samples, chance: Generator) -> Samples:
    length = round(chance.uniform(0.15, 0.7) * SAMPLE_RATE)
    response = chance.normal(size=length) * np.logspace(0, -3, length)
    response *= _gain(chance, -14, 0) / np.linalg.norm(response)
    response[0] = 1
    size = _fft_size(len(samples) + length)
    wet = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))
    return wet[: len(samples)].astype(np.float32)


def noise(length: int, chance: Generator, recorded: Sequence[Samples] = ()) -> Samples:
    """Hiss, rumble, mains hum or one of the recorded noises, of unit power."""
    sound = chance.standard_normal(length, np.float32)
    kind = chance.random()
    if recorded and chance.random() < 0.4:
        source = recorded[int(chance.integers(len(recorded)))]
        piece = source.take(chance.integers(len(source)) + np.arange(length), mode="wrap")
        sound = piece + sound * np.float32(source.std() / 100)
    elif kind < 0.45:
        sound = colour(sound, chance, tilt_db=chance.uniform(-35, 0))
    elif kind < 0.55:
        phase = np.arange(length) * 2 * np.pi * chance.uniform(50, 400) / SAMPLE_RATE
        hum = sum(np.sin(phase * n) * chance.random() ** n for n in range(1, 6))
        sound = (hum + sound * _gain(chance, -70, -20)).astype(np.float32)
    return sound / np.float32(sound.std())


def colour(samples: Samples, chance: Generator, tilt_db: float = 0) -> Samples:
    """A cheap microphone's uneven response."""
    size = _fft_size(len(samples))
    corners = np.array([0, 120, 300, 700, 1500, 3000, 5000, 8000])
    gains = chance.uniform(-6, 6, len(corners)) + np.linspace(0, tilt_db, len(corners))
    gains[:2] -= chance.uniform(0, 15)
    response = 10 ** (np.interp(np.fft.rfftfreq(size, 1 / SAMPLE_RATE), corners, gains) / 20)
    return np.fft.irfft(np.fft.rfft(samples, size) * response)[: len(samples)].astype(np.float32)


def narrow(samples: Samples, rate: int) -> Samples:
    narrowed: Samples = soxr.resample(soxr.resample(samples, SAMPLE_RATE, rate), rate, SAMPLE_RATE)
    return narrowed


def change_gain(samples: Samples, chance: Generator) -> Samples:
    """From faint to clipped, in 16 bits."""
    scaled = samples * (_gain(chance, -35, 6) / (np.abs(samples).max() + 1e-9))
    stored: Samples = (np.round(scaled.clip(-1, 1) * 32767) / 32767).astype(np.float32)
    return stored


def _add_noise(
    samples: Samples,
    chance: Generator,
    noises: Sequence[Samples],
    lowest_db: float,
    highest_db: float,
) -> Samples:
    sound = noise(len(samples), chance, noises) * samples.std()
    noisy: Samples = samples + sound * _gain(chance, lowest_db, highest_db)
    return noisy


def _gain(chance: Generator, lowest_db: float, highest_db: float) -> float:
    return float(10 ** (chance.uniform(lowest_db, highest_db) / 20))


def _fft_size(length: int) -> int:
    return 1 << (length - 1).bit_length()
