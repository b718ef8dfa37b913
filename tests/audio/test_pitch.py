import numpy as np
import pytest

from pronounce.audio.pitch import hertz, semitones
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
