import csv
import json
import os
import tracemalloc
from pathlib import Path

import pytest

from classroom import SENTENCE
from commands import refusal, run

pytestmark = pytest.mark.usefixtures("classroom")

RESUME = ("batch", "manifest.csv", "--output", "out.jsonl", "--resume")


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_line_for_each_row_in_order(classroom, monkeypatch):
    Path("mixed.csv").write_text(
        "audio,text,student\n"
        f"class/ann.wav,{SENTENCE},Ann\n"
        "class/cy.wav,Hello.,Cy\n"
        "take.wav,Yes, please,Di\n"
        f"class/bo.wav,{SENTENCE},Bo\n"
    )
    monkeypatch.chdir(classroom.parent)
    ran = run("batch", classroom / "mixed.csv")
    assert [(r["audio"], r["status"], r["extra"]["student"]) for r in ran.results] == [
        ("class/ann.wav", "ok", "Ann"),
        ("class/cy.wav", "error", "Cy"),
        ("take.wav", "error", "please"),
        ("class/bo.wav", "ok", "Bo"),
    ]
    assert ran.code == 2
    assert "2 of 4 could not be scored" in ran.err


def test_every_form_of_manifest_gives_the_same():
    expected = run("batch", "manifest.csv")
    assert (expected.code, expected.err, len(expected.results)) == (0, "", 2)
    assert run("batch", "-", stdin=Path("manifest.jsonl").read_bytes()) == expected
    from_folder = run("batch", "class", "--text", SENTENCE).results
    assert [r | {"audio": f"class/{r['audio']}"} for r in from_folder] == expected.results


def test_min_score_fails_the_batch_but_every_row_is_scored():
    ran = run("batch", "manifest.csv", "--min-score", 100)
    assert (ran.code, len(ran.results)) == (1, 2)


def test_resuming_from_any_point_gives_the_uninterrupted_output():
    whole = run("batch", "manifest.csv").out.encode()
    first = whole.index(b"\n") + 1
    for length in (4, first - 1, first, first + 200, len(whole)):
        Path("out.jsonl").write_bytes(whole[:length])
        assert run(*RESUME, "--summary", "marks.csv") == (0, "", "")
        assert Path("out.jsonl").read_bytes() == whole
        assert len(table("marks.csv")) == 2


def test_finished_rows_are_not_scored_again():
    run(*RESUME)
    Path("class/ann.wav").unlink()
    assert run(*RESUME).code == 0


def test_resuming_refuses_to_mix_and_changes_nothing():
    first, second = run("batch", "manifest.csv").results
    cases = [
        ([first | {"models": "older"}], [], "models older"),
        ([first], ["--scorer", "dtw"], "scored"),
        ([first], ["--set", "dtw.classes=1"], "scored"),
        ([second], [], "another audio"),
        ([first], ["--reference", "model.wav"], "reference"),
        ([first, second, second], [], "past the manifest"),
        ([{"notes": "mine"}], [], "not a result"),
    ]
    for lines, options, cause in cases:
        before = "".join(json.dumps(line) + "\n" for line in lines) + '{"schema":1,"au'
        Path("out.jsonl").write_text(before)
        assert cause in refusal(*RESUME, *options)
        assert Path("out.jsonl").read_text() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--output", "manifest.jsonl"], "exists"),
        (["--output", "manifest.csv", "--resume"], "already uses"),
        (["--summary", "./manifest.csv"], "already uses"),
        (["--summary", "take.wav"], ".csv"),
        (["--summary", "nowhere/marks.csv"], "folder that exists"),
        (["--summary", "marks.csv", "--by", "pupil"], "no such column"),
        (["--by", "student"], "needs --summary"),
        (["--reference", "gone.wav", "--output", "out.jsonl"], "gone.wav"),
        (["--resume"], "needs --output"),
    ],
)
def test_no_file_is_lost_to_a_slip(classroom, options, cause):
    def files():
        return {path: path.read_bytes() for path in classroom.rglob("*.*")}

    before = files()
    assert cause in refusal("batch", "manifest.csv", *options)
    assert files() == before


def test_summaries_by_recording_and_by_student():
    Path("class.csv").write_text(
        "audio,Student,score\n"
        "class/ann.wav,=Zoë,A\nclass/bo.wav,=Zoë,B\nmissing.wav,=Zoë,C\nclass/bo.wav,Bo,B\n",
        encoding="utf-8",
    )
    command = ("batch", "class.csv", "--text", f"{SENTENCE} Good night.", "--summary", "marks.csv")
    scores = [result["score"] for result in run(*command).results]
    first, _, missing, _ = table("marks.csv")
    assert (first["Student"], first["extra.score"]) == ("'=Zoë", "A")
    assert (float(first["score"]), first["omitted"]) == (scores[0], "Good, night")
    assert float(first["dtw.distance"]) > 0
    assert missing["score"] == ""
    assert "missing.wav" in missing["problems"]

    run(*command, "--by", "student")
    zoe, bo = table("marks.csv")
    assert (zoe["student"], zoe["recordings"], zoe["scored"]) == ("'=Zoë", "3", "2")
    assert float(zoe["mean"]) == pytest.approx((scores[0] + scores[1]) / 2, abs=0.051)
    assert float(bo["mean"]) == pytest.approx(scores[3], abs=0.051)


def test_textgrids_match_those_of_score():
    run("batch", "manifest.csv", "--textgrids", "grids")
    run("score", "class/bo.wav", "--text", SENTENCE, "--textgrid", "bo.TextGrid")
    grid = Path("grids/class/bo.TextGrid").read_text(encoding="utf-8")
    assert grid == Path("bo.TextGrid").read_text(encoding="utf-8")
    assert 'text = "easy"' in grid


def test_memory_does_not_grow_with_the_rows(coach):
    def peak(rows):
        Path("long.csv").write_text("audio,text,note\n" + f"gone.wav,Hi.,{'x' * 500}\n" * rows)
        tracemalloc.start()
        ran = run("batch", "long.csv", "--output", os.devnull, "--summary", "marks.csv")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert f"{rows} of {rows}" in ran.err
        return most

    few = peak(100)
    assert peak(2_000) < few + 500_000
