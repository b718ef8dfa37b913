"""The model's reading is checked, and said again in other ways until it passes."""

from functools import partial

import numpy as np
import pytest

from pronounce import Coach
from pronounce.acoustics.carrier import Carrier
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.config import MODEL_VOICES
from pronounce.scoring import checked_reading
from pronounce.scoring.checked_reading import SENTENCE_STYLES, CheckedReading
from pronounce.wording.readings import doubt_about
from speech import mispronounce

TEXT, WRONG = "The ship is in the yard.", "The shoe is in the yard."
OWN, OTHER = MODEL_VOICES


@pytest.fixture
def slip(monkeypatch, tmp_path):
    return partial(mispronounce, monkeypatch, tmp_path, TEXT, WRONG)


def test_a_wrong_reading_is_said_again_and_the_outcome_kept(coach, slip):
    tries = slip(lambda voice, style: style == SENTENCE_STYLES[0])
    reading = Coach().model_reading(TEXT)
    assert (reading.passed, doubt_about(reading), tries) == (True, None, [OWN, OWN])
    assert coach.score(reading.samples, TEXT).done
    assert np.array_equal(Coach().speak(TEXT), reading.samples)
    assert len(tries) == 2


def test_the_other_voice_comes_last_and_then_reads_the_whole_text(slip):
    tries = slip(lambda voice, style: voice == OWN)
    assert Coach().model_reading(f"{TEXT} We can go home now.").passed
    assert tries == [OWN] * len(SENTENCE_STYLES) + [OWN, OTHER, OTHER]


def test_when_no_try_passes_the_word_is_named(slip):
    tries = slip(lambda voice, style: voice == OWN)
    reading = Coach().model_reading(TEXT, keep_to_voice=True)
    assert (reading.passed, reading.doubtful, set(tries)) == (False, ("ship",), {OWN})
    assert "“ship”" in doubt_about(reading)


def test_an_endless_sentence_is_said_once_by_each_voice(slip, monkeypatch):
    monkeypatch.setattr(checked_reading, "MOST_WORDS_SAID", 5)
    tries = slip()
    assert not Coach().model_reading(TEXT).passed
    assert tries == [OWN, OTHER]


def test_the_check_is_against_the_phones_that_were_asked_for(coach):
    reading = coach.model_reading("think", "S IH1 NG K")
    assert reading.passed
    assert coach.score(reading.samples, "sink").done
    assert not coach.score(reading.samples, "think").done


def test_the_users_scorers_have_no_say(coach):
    assert np.array_equal(Coach(["dtw"]).speak(TEXT), coach.speak(TEXT))


@pytest.mark.parametrize("voice", MODEL_VOICES)
@pytest.mark.parametrize("word", ["cheap", "fat", "heat"])
def test_a_word_keeps_its_ends_and_nothing_of_the_carrier(coach, word, voice):
    samples = coach.speak(word, voice=voice)
    result = coach.score(samples, word)
    assert (result.done, result.insertions) == (True, [])
    assert len(samples) < 1.2 * SAMPLE_RATE
    assert samples[0] == samples[-1] == 0


def test_a_question_keeps_its_mark_inside_a_carrier():
    carrier = Carrier("a, ", ", b.")
    assert [carrier.around(said) for said in ("no.", "no?")] == ["a, no, b.", "a, no? b."]


def test_a_long_list_of_doubts_is_cut_short():
    reading = CheckedReading(np.zeros(1, np.float32), False, tuple("abcde"))
    assert "“a”, “b”, “c” and 2 other words" in doubt_about(reading)


def test_a_broken_scorer_leaves_the_reading_unchecked_until_it_is_mended(slip, monkeypatch):
    slip(lambda voice, style: False)
    with monkeypatch.context() as broken:
        broken.setattr("pronounce_rater.scorer.RaterScorer.score", lambda *_: 1 / 0)
        reading = Coach().model_reading(TEXT)
    assert not reading.passed
    assert "did not pass" in doubt_about(reading)
    assert Coach().model_reading(TEXT).passed
