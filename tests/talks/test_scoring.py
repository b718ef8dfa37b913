"""A run-through, as speakers really give one, scored by the real models."""

import numpy as np
import pytest

from pronounce.deck import Sentence
from pronounce.talks.joining import score_run_through
from pronounce.talks.summary import Summary
from sitting import hiss
from speech import say
from talk import ASIDE, LINES, spoken

A, B, C, D, E = LINES


def scored(coach, samples, lines=LINES):
    result = score_run_through(coach, [*map(Sentence, lines)], samples)
    return result, Summary.of(result)


def skipped(summary):
    return [" ".join(word.text for word in run) for run in summary.skipped]


@pytest.mark.parametrize("pause", [0, 0.6])
def test_it_scores_as_its_sentences_do_alone(coach, pause):
    result, summary = scored(coach, samples := spoken(*LINES, pause=pause))
    assert (summary.skipped, summary.added, summary.not_reached) == ([], [], 0)
    assert result.score == pytest.approx(
        np.mean([coach.score(say(x), x).score for x in LINES]), abs=4
    )
    starts = [word.start for word in result.words]
    assert starts == sorted(starts)
    assert summary.seconds == pytest.approx(len(samples) / 16000 - pause, abs=0.8)
    assert summary.words_per_minute == round(60 * 31 / summary.seconds)


def test_long_pauses_cost_nothing_but_time(coach):
    samples = spoken(A, 20, "I think", 6, "this is the right way.", C, D, E)
    result, summary = scored(coach, samples)
    assert (summary.skipped, summary.added, summary.not_reached) == ([], [], 0)
    think, this = result.words[8:10]
    assert think.start > 22 and this.start - think.end == pytest.approx(7.2, abs=0.6)


def test_skipping_leaving_the_text_and_stopping_early(coach):
    result, summary = scored(coach, spoken(A, C, ASIDE, "The ship was slowly moving."))
    assert skipped(summary) == [B[:-1], "big"]
    [aside] = summary.added
    assert result.words[aside.after].text == "rooms"
    assert aside.end - aside.start == pytest.approx(len(say(ASIDE)) / 16000, abs=1)
    assert (summary.not_reached, result.done) == (5, False)


@pytest.mark.parametrize("again", [(B, B, C), (B, C, B, C)])
def test_what_is_said_again_counts_once(coach, again):
    result, summary = scored(coach, spoken(A, *again, D, E))
    assert (summary.skipped, summary.added, summary.not_reached) == ([], [], 0)
    assert [one.kind for one in result.insertions] == ["repetition"] * (len(again) - 2)


def test_a_refrain_is_found_each_time(coach):
    lines = (B, C, B, D, B)
    result, summary = scored(coach, spoken(*lines), lines)
    assert (summary.skipped, summary.not_reached, result.insertions) == ([], 0, [])


def test_silence_and_another_text_get_no_score(coach):
    for samples, status in ((hiss(8), "no_speech"), (spoken(ASIDE), "off_script")):
        result, _ = scored(coach, samples)
        assert (result.status, result.score) == (status, None)
