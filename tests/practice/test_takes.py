import numpy as np
import pytest

from pronounce.audio.samples import SAMPLE_RATE
from pronounce.practice import shadowing
from pronounce.practice.take import gain, movement
from pronounce.scoring.done import is_done
from sitting import hiss, written_take
from speech import say

TEXT = "This was easy for us."


def result(**fields):
    return written_take(**fields).result


@pytest.mark.parametrize(
    ("fields", "done"),
    [
        ({"point": (0.1, 0.1)}, True),
        ({"point": (0.1, 0.1), "wrong": [2]}, False),
        ({"point": (0.0, 0.9)}, False),
        ({"point": (0.1, 0.1), "failed": {"rater": "broke"}}, False),
        ({"point": None, "score": 95.0}, True),
        ({"point": None, "score": 60.0}, False),
    ],
)
def test_done_means_no_flags_and_close(fields, done):
    assert is_done(result(**fields)) is done


def test_movement_is_by_distance_not_direction():
    start = result(point=(0.5, 0))
    moves = [movement(start, result(point=point)) for point in [(0, 0.2), (0, 0.5), (1, 0), None]]
    assert moves == ["closer", "same", "further", None]


def test_scores_from_two_scorers_are_not_subtracted():
    assert gain(result(score=70.0), result(score=76.0)) == 6
    assert gain(result(score=70.0), result(score=76.0, scored_by="dtw")) is None


def delayed(take, seconds, pace=1.0):
    for word in take.result.words:
        for part in (word, *word.syllables):
            part.start, part.end = seconds + part.start / pace, seconds + part.end / pace
    return take


def test_lag_allows_for_when_and_how_fast_the_model_played():
    yours = delayed(written_take(), 0.7, pace=0.8).result
    assert shadowing.lag(yours, result(), began=0.3, speed=0.8) == 0.4


def test_times_map_between_a_slow_take_and_the_model():
    slow, model = delayed(written_take(), 1, pace=0.5).recording, written_take().recording
    assert slow.times_in(model, [1.6, 3.0]) == pytest.approx([0.3, 1.0])


def through_a_room(samples):
    reflections = hiss(0.3, 1) * np.exp(-np.arange(4800) / 900)
    reflections /= np.linalg.norm(reflections)
    reflections[0] = 1
    return np.r_[hiss(0.25), np.convolve(np.tanh(2 * samples), reflections)]


@pytest.mark.parametrize(
    ("model_level", "learner_level", "echo"),
    [(1, 0, True), (1, 1, True), (0.01, 1, False), (0, 1, False)],
)
def test_loudspeakers_are_told_from_headphones(coach, model_level, learner_level, echo):
    played = coach.speak(TEXT)
    heard = hiss(5, 1e-3)
    for sound, level in (
        (through_a_room(played), model_level),
        (np.r_[hiss(0.5), say(TEXT)], learner_level),
    ):
        heard[: len(sound)] += (0.05 * level * sound / sound.std())[: 5 * SAMPLE_RATE]
    assert shadowing.hears_model(heard, played) is echo
