"""One good reading, with its melody or its timing spoiled."""

from functools import cache

import numpy as np
import pytest

from pronounce.audio.resynthesis import resynthesise
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.audio.stretch import stretch
from pronounce.cli.report import report
from pronounce.scoring.delivery import delivery_of, remarks_on
from pronounce.scoring.result import Insertion
from sitting import hiss
from speech import say

TEXT = "We walked along the river, and the weather was lovely."
QUESTION = "Do you know my neighbor?"


@pytest.fixture(scope="module")
def good(coach):
    return coach.score(said(), TEXT)


@cache
def said(text=TEXT):
    return say(text)


def ending_at(samples, tone):
    def melody(times, tones):
        share = np.clip((times - times[-1]) / 0.4 + 1, 0, 1)
        return np.where(share > 0, share * tone, tones)

    return resynthesise(samples, melody)


def with_gaps(result, words, seconds):
    cuts = [round(result.words[word].end * SAMPLE_RATE) for word in words]
    return np.concatenate([x for piece in np.split(said(), cuts) for x in (hiss(seconds), piece)])


def kinds(result):
    return [remark.kind for remark in result.remarks]


def lost(good, spoiled, mark):
    return good.scorers["rater"][mark] - spoiled.scorers["rater"][mark]


def test_a_good_reading_gets_figures_and_no_remark(good):
    assert good.remarks == []
    assert 120 < good.delivery.words_per_minute < 260
    assert 4 < good.delivery.pitch_range < 15


def test_a_flat_voice_is_named_loses_prosody_and_is_not_done(coach, good):
    flat = coach.score(resynthesise(said(), lambda times, tones: tones / 10), TEXT)
    assert (kinds(flat), flat.done) == (["flat"], False)
    assert lost(good, flat, "prosody") > 12
    assert "Your voice stays on one note." in report(flat, 200)


@pytest.mark.parametrize("shift", [-9, 9])
def test_a_low_or_a_high_voice_is_not_blamed(coach, shift):
    assert coach.score(resynthesise(said(), lambda times, tones: tones + shift), TEXT).remarks == []


def test_a_rise_is_wrong_only_where_the_text_is_a_statement(coach):
    rising = ending_at(said(), 8)
    (remark,) = coach.score(rising, TEXT).remarks
    assert (remark.kind, remark.word, remark.minor) == ("ending", 9, False)
    assert coach.score(rising, TEXT.upper().strip(".")).remarks == []


def test_a_yes_no_question_should_rise(coach):
    assert kinds(coach.score(ending_at(said(QUESTION), -6), QUESTION)) == ["ending"]
    assert kinds(coach.score(ending_at(said(QUESTION), 8), QUESTION)) == []


def test_copying_a_model_recording_is_no_fault(coach):
    falling, rising = (ending_at(said(QUESTION), tone) for tone in (-6, 8))
    assert kinds(coach.score(falling, QUESTION, reference=falling)) == []
    assert kinds(coach.score(falling, QUESTION, reference=rising)) == ["ending"]


def test_a_stall_is_named_in_its_place_but_not_at_a_comma(coach, good):
    stalled = coach.score(with_gaps(good, [3], 1.2), TEXT)
    (remark,) = stalled.remarks
    assert remark.message == 'Do not stop after "the". Go straight on to "river".'
    assert (remark.word, remark.end - remark.start) == (3, pytest.approx(1.2, abs=0.2))
    assert not stalled.done
    assert lost(good, stalled, "fluency") > 5
    assert coach.score(with_gaps(good, [4], 1.2), TEXT).remarks == []


def test_word_by_word_is_one_remark_and_loses_fluency(coach, good):
    choppy = coach.score(with_gaps(good, range(9), 0.5), TEXT)
    assert (kinds(choppy), choppy.delivery.pauses) == (["choppy"], 9)
    assert lost(good, choppy, "fluency") > 20


def test_pace_is_only_advice(coach):
    (remark,) = coach.score(stretch(said(), 1 / 3), TEXT).remarks
    assert (remark.kind, remark.minor) == ("slow", True)


def test_a_word_alone_may_have_any_melody(coach):
    for melody in (lambda times, tones: 0 * tones, lambda times, tones: 16 * (times - 0.4)):
        assert coach.score(resynthesise(say("America."), melody), "America.").remarks == []


def test_fillers_are_counted_and_a_false_start_excuses_its_pause(coach, good):
    attempt = coach.attempt(with_gaps(good, [3], 1.2), TEXT)
    fillers = [Insertion(after=at, kind="filler", start=at, end=at + 0.3) for at in (0, 3)]
    again = Insertion(after=3, kind="repetition", start=1, end=1.3)
    assert [remark.kind for remark in remarks_on(attempt, fillers)] == ["pause", "fillers"]
    assert delivery_of(attempt, fillers).fillers == 2
    assert remarks_on(attempt, [fillers[0], again]) == []


def test_the_word_in_focus_must_stand_out(coach):
    red, wanted = "I wanted the *red* one.", "I *wanted* the red one."
    assert kinds(coach.score(coach.speak(red), red)) == []
    (remark,) = coach.score(coach.speak(wanted), red).remarks
    assert (remark.kind, remark.word) == ("emphasis", 3)
    assert remark.message.startswith('Make "red" stand out')
