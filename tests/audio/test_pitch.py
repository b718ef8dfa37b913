import numpy as np
import pytest

from pronounce.audio.pitch import hertz, semitones, steadied
from sitting import hiss, tone


@pytest.mark.parametrize("pitch", [75, 120, 220, 400])
def test_finds_the_pitch_of_low_and_high_voices(pitch):
    assert hertz(tone(0.5, pitch))[2:-2] == pytest.approx(pitch, rel=0.02)


@pytest.mark.parametrize("samples", [hiss(0.5, 0.1), hiss(0.5, 0), hiss(0)])
def test_noise_and_silence_have_no_pitch(samples):
    assert np.isnan(semitones(samples)).all()


def test_one_melody_in_two_voices_gives_the_same_semitones():
    low, high = (semitones(tone(1, (base, base * 1.5)))[2:-2] for base in (100, 220))
    assert low == pytest.approx(high, abs=0.4)
    assert low[-1] - low[0] == pytest.approx(6.3, abs=0.5)


def test_a_strong_second_harmonic_in_noise_is_no_octave_jump():
    time = np.arange(16_000) / 16_000
    voice = 0.3 * np.sin(2 * np.pi * 110 * time) + np.sin(2 * np.pi * 220 * time)
    samples = (0.2 * voice).astype(np.float32) + hiss(1, 0.05)
    assert hertz(samples)[2:-2] == pytest.approx(110, rel=0.02)


def test_steadying_drops_blips_and_kicks():
    pitch = np.array([np.nan, 9, 9, np.nan, 4, 1, 1, 8, 1, 1])
    assert np.nan_to_num(steadied(pitch)).tolist() == [0, 0, 0, 0, 0, 1, 1, 1, 1, 0]
