import json
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from classroom import SENTENCE
from commands import refusal, run
from pronounce.audio.files import write_audio
from pronounce.scoring.registry import Registry

pytestmark = pytest.mark.usefixtures("classroom")


def test_a_person_reads_the_score_the_sounds_and_the_scorers():
    ran = run("score", "take.wav", "--text", SENTENCE)
    assert (ran.code, ran.err) == (0, "")
    for expected in ("of 100, by rater", "ea·sy", "ˈi·zi", "fluency", "ddsupport", "distance"):
        assert expected in ran.out
    assert "\x1b" not in ran.out


def test_json_from_stdin_is_the_coachs_result(coach):
    ran = run("score", "-", "--text", SENTENCE, "--json", stdin=Path("take.wav").read_bytes())
    assert ran.results == [json.loads(coach.score("take.wav", SENTENCE).to_json()) | {"audio": "-"}]


def test_results_of_every_status_fit_the_schema():
    write_audio(Path("blip.wav"), np.full(320, 0.1, np.float32))
    Path("all.csv").write_text(
        "audio,text,reference\n"
        f"class/bo.wav,{SENTENCE} Good night.\n"
        "take.wav,,model.wav\n"
        "take.wav,Purple elephants rarely juggle tomatoes.\n"
        "blip.wav,Hello.\n"
        "missing.wav,Hello.\n"
    )
    schema, results = json.loads(run("schema").out), run("batch", "all.csv").results
    assert [r["status"] for r in results] == ["ok", "ok", "off_script", "no_speech", "error"]
    for result in results:
        jsonschema.validate(result, schema)
    for wrong in (results[0] | {"score": 101}, {"status": "ok"}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema)


def test_scorers_are_chosen_ordered_and_set():
    command = ("score", "take.wav", "--text", SENTENCE, "--json", "--scorer", "dtw")
    [usual] = run(*command, "--scorer", "rater").results
    [compact] = run(*command, "--set", "dtw.classes=1").results
    assert (usual["scored_by"], list(usual["scorers"])) == ("dtw", ["dtw", "rater"])
    assert compact["scorers"]["dtw"]["stored_bytes"] < usual["scorers"]["dtw"]["stored_bytes"]


def test_min_score_is_a_gate():
    command = ("score", "class/bo.wav", "--json", "--text")
    [result] = run(*command, SENTENCE).results
    assert run(*command, SENTENCE, "--min-score", result["score"]).code == 0
    below = run(*command, SENTENCE, "--min-score", result["score"] + 0.1)
    assert (below.code, below.results) == (1, [result])
    assert run(*command, "Purple elephants rarely juggle tomatoes.", "--min-score", 0).code == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.wav", "--text", "Hi"], "missing.wav"),
        (["class", "--text", "Hi"], "folder"),
        (["manifest.csv", "--text", "Hi"], "not audio"),
        (["-", "--text", "Hi"], "empty"),
        (["-", "--reference", "-"], "only one"),
        (["take.wav"], "text"),
        (["take.wav", "--text", "🙂"], "word"),
        (["take.wav", "--text", "word " * 1001], "1,000"),
        (["take.wav", "--text", "Hi", "--phones", "HH QQ"], "QQ"),
        (["take.wav", "--text", "Hi", "--scorer", "nobody"], "nobody"),
        (["take.wav", "--text", "Hi", "--set", "classes=3"], "SCORER.KEY=VALUE"),
        (["take.wav", "--text", "Hi", "--set", "dwt.classes=3"], "dwt"),
        (["take.wav", "--text", "Hi", "--set", "dtw.clases=3"], "clases"),
        (["take.wav", "--text", "Hi", "--device", "abacus"], "abacus"),
        (["take.wav", "--text", "Hi", "--textgrid", "take.wav"], ".TextGrid"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in refusal("score", *arguments)


def test_with_json_an_error_is_a_result_too():
    ran = run("score", "caf\udce9.wav", "--text", "Hi", "--json")
    [result] = ran.results
    assert (ran.code, result["status"], result["audio"]) == (2, "error", "caf?.wav")
    assert "No such file" in result["error"]


@pytest.mark.parametrize(
    "command", [("score", "take.wav", "--text", SENTENCE, "--json"), ("batch", "manifest.csv")]
)
def test_a_chatty_broken_scorer_is_named_and_spoils_no_data(command, monkeypatch):
    def misbehave(self, attempt):
        print("debugging")
        raise ValueError("no luck")

    monkeypatch.setattr(Registry().find("dtw"), "score", misbehave)
    ran = run(*command)
    assert (ran.code, ran.results[0]["scored_by"]) == (3, "rater")
    assert "no luck" in ran.results[0]["failed"]["dtw"]
    assert "debugging" in ran.err
    assert "no luck" in ran.err


def test_markup_and_control_characters_stay_text():
    ran = run("score", "take.wav", "--text", "[/red] This wa\x1b\x07s easy 🙂 for us.")
    assert ran.code == 0
    assert "ea·sy" in ran.out
    assert "\x1b" not in ran.out


def test_scorers_lists_the_default_order_first():
    listed = run("scorers", "--json").results[:3]
    assert [(s["order"], s["name"]) for s in listed] == [(1, "rater"), (2, "ddsupport"), (3, "dtw")]
    assert all(scorer["summary"] in run("scorers").out for scorer in listed)


def test_train_names_a_missing_corpus_and_a_misspelt_head():
    assert "learners-train" in refusal("train", "class", "--set", "posteriorgram.epochs=1")
    assert "ratter" in refusal("train", "class", "--set", "ratter.epochs=1")
