import numpy as np
import pytest

from pronounce.audio.resynthesis import resynthesise
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.practice.recording import Recording
from sitting import Room, hiss, press, shown, sitting
from speech import say

TEXT = "Do you know my neighbor?"


def spoiled(coach):
    """Flat, with a long stop after "my"."""
    flat = resynthesise(say(TEXT), lambda times, tones: tones / 10)
    cut = round(coach.score(flat, TEXT).words[3].end * SAMPLE_RATE)
    return np.r_[flat[:cut], hiss(0.7), flat[cut:]]


def test_a_spoiled_take_gets_the_models_melody_and_timing(coach):
    take, model = (Recording(x, coach.score(x, TEXT)) for x in (spoiled(coach), coach.speak(TEXT)))
    assert [remark.kind for remark in take.result.remarks] == ["pause", "flat"]
    samples = take.said_like(model)
    better = Recording(samples, coach.score(samples, TEXT))
    assert better.result.remarks == []
    assert np.ptp(better.span) == pytest.approx(np.ptp(model.span), abs=0.15)
    times = np.linspace(model.result.words[1].start, model.result.words[-1].end - 0.1, 30)
    theirs, mine = model.pitch_at(times), better.pitch_at(model.times_in(better, times))
    both = np.array([pair for pair in zip(theirs, mine, strict=True) if None not in pair])
    assert len(both) > 25
    assert np.corrcoef(both.T)[0, 1] > 0.9


async def test_the_screen_names_the_fault_draws_it_and_plays_it_mended(coach):
    room = Room(spoiled(coach))
    async with sitting(coach, room, TEXT) as pilot:
        await press(pilot, "b")
        await shown(pilot.app, "Record a take first.")
        await press(pilot, "space", "i", "y", "b")
        await shown(pilot.app, 'Do not stop after "my".')
        await shown(pilot.app, "Work on the pause and the melody.")
        as_said, mended = room.played[-2:]
        assert len(as_said) - len(mended) > 0.4 * SAMPLE_RATE
