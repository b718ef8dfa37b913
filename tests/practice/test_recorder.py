"""When a take ends. The judge here is made up: the screen's tests use the real one."""

import threading
from concurrent.futures import Future

import numpy as np
import pytest

from pronounce.audio.samples import SAMPLE_RATE
from pronounce.errors import SetupError
from pronounce.practice import recorder
from pronounce.practice.controls import Controls
from sitting import BLOCK, hiss, in_blocks, tone, written_take


def at_once(work, *gates):
    """On the spot, so that nothing depends on a thread's timing."""
    future = Future()
    future.set_result(work())
    return future


@pytest.fixture(autouse=True)
def no_threads(monkeypatch):
    monkeypatch.setattr(recorder, "in_thread", at_once)


def listen(samples, *, last_word="ok", at=None, then=None, **options):
    """How long was listened, and how long each stretch sent to be scored was."""
    controls, heard, judged = Controls(), [], []

    def blocks():
        for block in in_blocks(samples):
            heard.append(block)
            if at and len(heard) * BLOCK >= at * SAMPLE_RATE:
                then(controls)
            yield block
            if controls.stopped.is_set():
                return

    def judge(samples):
        judged.append(len(samples) / SAMPLE_RATE)
        take = written_take()
        take.result.words[-1].status = last_word
        return take

    take = recorder.record(blocks(), judge, controls, **options)
    return take, len(heard) * BLOCK / SAMPLE_RATE, judged


@pytest.mark.parametrize(("gain", "noise"), [(1, 0), (0.03, 0), (1, 0.01)])
def test_a_take_is_scored_during_the_silence_that_ends_it(gain, noise):
    speech = np.r_[hiss(0.5), tone(1) * gain, hiss(3)] + hiss(4.5, noise)
    take, listened, judged = listen(speech)
    assert take.done()
    assert listened == pytest.approx(2.5, abs=0.1)
    assert judged == [pytest.approx(1.85, abs=0.1)]


def test_a_pause_before_the_last_word_does_not_end_the_take():
    _, _, judged = listen(np.r_[hiss(0.5), tone(1), hiss(2), tone(1)], last_word="omitted")
    assert judged[-1] > 4.5


def test_the_click_of_a_key_is_not_speech():
    _, listened, _ = listen(np.r_[hiss(0.2), hiss(0.03, 0.3)])
    assert listened == pytest.approx(recorder.PATIENCE_SECONDS, abs=0.1)


def test_a_key_ends_the_take_with_all_that_was_said():
    speech = np.r_[hiss(0.3), tone(0.5), hiss(0.5), tone(5)]
    _, listened, judged = listen(speech, at=2, then=Controls.stop)
    assert listened == judged[-1] == 2


def test_a_cancelled_take_is_dropped():
    take, _, judged = listen(np.r_[hiss(0.3), tone(5)], at=1, then=Controls.cancel)
    assert (take, judged) == (None, [])


def test_shadowing_goes_on_until_the_model_has_finished():
    finished = threading.Event()
    speech = np.r_[hiss(0.3), tone(0.5)]
    _, listened, _ = listen(speech, at=4, then=lambda _: finished.set(), model_finished=finished)
    assert listened == 4


def test_a_muted_microphone_is_not_blamed_on_the_learner():
    with pytest.raises(SetupError, match="pure silence"):
        recorder.record([np.zeros(SAMPLE_RATE, "float32")], None, Controls())
