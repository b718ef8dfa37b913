import numpy as np
import pytest

from pronounce.evaluation import statistics
from pronounce.evaluation.corpus import RatedWord, Utterance
from pronounce.evaluation.measures import compare
from pronounce.scoring.result import PhoneResult, Result, SyllableResult, WordResult


def speakers(count, rows=30):
    chance = np.random.default_rng(1)
    ours = chance.random((count, rows)).round(1)
    marked = chance.random((count, rows)) < ours
    return list(np.stack([ours, marked], axis=2))


def test_figures_match_their_plain_definitions():
    found = speakers(8)
    ours, marked = np.concatenate(found).T
    pairs = ours[marked == 1, None] - ours[marked == 0]
    means = np.array([rows.mean(0) for rows in found]).T
    for statistic, plain in [
        (statistics.mean, ours.mean()),
        (statistics.correlation, np.corrcoef(ours, marked)[0, 1]),
        (statistics.speaker_correlation, np.corrcoef(means)[0, 1]),
        (statistics.auc, (pairs > 0).mean() + (pairs == 0).mean() / 2),
    ]:
        figure = statistic(found)
        assert figure.value == pytest.approx(plain, abs=1e-4)
        assert figure.low < figure.value < figure.high


def test_repeating_a_speakers_recordings_does_not_narrow_the_interval():
    found = speakers(8)
    once = statistics.correlation(found)
    tenfold = statistics.correlation([np.tile(rows, (10, 1)) for rows in found])
    assert (tenfold.low, tenfold.high, tenfold.n) == (once.low, once.high, 10 * once.n)


def test_what_cannot_be_measured_has_no_figure():
    assert statistics.correlation(speakers(3)).low is None
    assert statistics.correlation([np.array([[0.1, 1], [0.1, 2], [0.1, 3]])]) is None
    assert statistics.auc([np.array([[0.1, 0], [0.9, 0]])]) is None


def test_each_syllable_meets_the_marks_of_its_own_phones():
    def syllable(phone_scores, difference):
        phones = [PhoneResult(expected="IY", score=score) for score in phone_scores]
        return SyllableResult(
            text="x", phones=phones, difference=difference, flagged=difference >= 0.5
        )

    syllables = [syllable([90], 0.7), syllable([80, 20], 0.2)]
    word = WordResult(text="easy", status="mispronounced", score=60, syllables=syllables)
    rated = RatedWord(text="easy", phones=["IY", "Z", "IY"], phones_accuracy=[2, 1.6, 0])
    utterance = Utterance(audio="a", text="easy", speaker="s", total=6, words=[rated])
    series = compare(Result(status="ok", score=70, words=[word]), utterance, {"distance": 2})
    assert series["phone"] == [(90, 2), (80, 1.6), (20, 0)]
    assert series["word"] == [(60, pytest.approx(6))]
    assert series["difference"] == [(0.7, False), (0.2, True)]
    assert series["precision"] == series["recall"] == [(False, 0)]
    assert (series["total"], series["distance"]) == ([(70, 6)], [(-2, 6)])
