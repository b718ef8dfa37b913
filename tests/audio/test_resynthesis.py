import numpy as np
import pytest

from pronounce.audio.pitch import hertz
from pronounce.audio.resynthesis import resynthesise
from sitting import hiss, tone


@pytest.mark.parametrize("pitch", [90, 330])
def test_a_level_voice_is_given_a_rise(pitch):
    risen = hertz(resynthesise(tone(1, pitch), lambda times, tones: tones + 6 * times))
    assert risen[[5, 45]] == pytest.approx(pitch * 2 ** (np.array([0.11, 0.91]) / 2), rel=0.02)


def test_a_stretch_changes_length_and_not_pitch():
    longer = resynthesise(tone(1, 200), timing=([0.2, 0.4, 0.8], [3, 0.5]))
    assert len(longer) == pytest.approx(1.2 * 16_000, abs=100)
    assert np.nanmedian(hertz(longer)) == pytest.approx(200, rel=0.01)


@pytest.mark.parametrize("samples", [hiss(0.5, 0.1), hiss(0.5, 0), hiss(0.01, 0.1), hiss(0)])
def test_sound_with_no_voice_keeps_its_length(samples):
    assert len(resynthesise(samples, lambda times, tones: tones + 3)) == len(samples)
