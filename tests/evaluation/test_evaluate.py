import json
from unittest import mock

import msgspec
import numpy as np
import pytest

from commands import refusal, run
from pronounce.acoustics.encoder import Encoder
from pronounce.audio.files import write_audio
from pronounce.evaluation.corpus import Utterance, read_corpus
from pronounce.evaluation.evaluation import sample
from rated import PHONES, write_speechocean


@pytest.fixture
def corpus(tmp_path):
    return write_speechocean(tmp_path / "speechocean762")


def test_both_layouts_read_alike(corpus, tmp_path):
    utterances = read_corpus(corpus)
    first = utterances[0]
    assert (first.phones, first.age, first.sex, first.total) == (PHONES, 7, "f", 10)
    lines = [msgspec.json.encode(utterance).decode() for utterance in utterances]
    (tmp_path / "utterances.jsonl").write_text("\ufeff" + "\r\n\r\n".join(lines), encoding="utf-8")
    assert read_corpus(tmp_path) == utterances


def test_scorers_agree_with_the_marks(corpus):
    [found] = run("evaluate", corpus, "--json").results
    rater, ddsupport, dtw = (report["groups"] for report in found["reports"])
    assert (found["recordings"], found["speakers"]) == (3, 3)
    assert list(rater) == ["all", "children", "adults", "female", "male"]
    assert rater["all"]["phone"]["n"] == 12 * 3
    assert rater["children"]["score.mean"]["value"] > rater["adults"]["score.mean"]["value"]
    for figure in (rater["all"]["phone"], rater["all"]["speaker.total"]):
        assert figure["value"] > 0.5
    assert ddsupport["all"]["flags.auc"]["value"] > 0.7
    assert dtw["all"]["sentence.distance"]["value"] > 0.5
    assert "phone" not in dtw["all"]


def test_a_sweep_encodes_each_recording_once(corpus):
    sweep = ("evaluate", corpus, "--sweep", "dtw.classes=1,30")
    table = run(*sweep).out  # It leaves the model voices' posteriorgrams in the cache.
    assert ["classes", "1", "30"] in [line.split() for line in table.splitlines()]
    with mock.patch.object(Encoder, "__call__", autospec=True, side_effect=Encoder.__call__) as spy:
        [found] = run(*sweep, "--json").results
    assert spy.call_count == 3
    few, many = found["reports"]
    assert (few["settings"], many["settings"]) == ({"classes": 1}, {"classes": 30})
    assert few["details"]["stored_bytes"] < many["details"]["stored_bytes"]


def test_a_refused_take_counts_and_an_unreadable_one_is_named(corpus):
    write_audio(corpus.parent / "WAVE" / "1.wav", np.zeros(16000, np.float32))
    (corpus.parent / "WAVE" / "2.wav").unlink()
    ran = run("evaluate", corpus, "--scorer", "rater")
    assert ran.code == 2
    assert "2.wav" in ran.err
    assert "rater: 1 ok, 1 no_speech" in ran.out
    [mean] = [line.split() for line in ran.out.splitlines() if line.startswith("score.mean")]
    assert float(mean[1]) <= 50


def test_a_limit_spreads_over_the_speakers():
    many = [Utterance(audio="", text="", speaker=str(number // 20)) for number in range(200)]
    assert len({utterance.speaker for utterance in sample(many, 10)}) == 10


def test_bad_input_is_named(corpus, tmp_path):
    assert "not a corpus" in refusal("evaluate", tmp_path)
    assert str(corpus) in refusal("evaluate", corpus.parent)
    assert "SCORER.KEY" in refusal("evaluate", corpus, "--sweep", "classes=1,2")
    assert "colour" in refusal("evaluate", corpus, "--sweep", "dtw.colour=1,2")
    assert "nobody" in refusal("evaluate", corpus, "--scorer", "nobody")
    (tmp_path / "utterances.jsonl").write_text("\n" + json.dumps({"audio": "a.wav", "text": "a"}))
    assert "line 2" in refusal("evaluate", tmp_path)
