import csv
import json
import os
import tracemalloc
from pathlib import Path

import pytest

from classroom import SENTENCE
from commands import refusal, run
from pronounce import Coach
from pronounce.batch.outputs import Outputs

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


def test_resuming_tries_errors_again_in_their_places():
    whole, manifest = run("batch", "manifest.csv").out, Path("manifest.csv").read_text()
    Path("class/ann.wav").rename("ann.wav")
    assert [run(*RESUME).code, run(*RESUME).code] == [2, 2]
    Path("ann.wav").rename("class/ann.wav")
    Path("class/bo.wav").rename("bo.wav")  # which would be an error if it were scored again
    assert run(*RESUME, "--summary", "marks.csv") == (0, "", "")
    assert Path("out.jsonl").read_text(encoding="utf-8") == whole
    assert [row["status"] for row in table("marks.csv")] == ["ok", "ok"]

    Path("bo.wav").rename("class/bo.wav")
    Path("out.jsonl").unlink()
    assert (
        run("batch", "-", *RESUME[2:], stdin=manifest.replace("ann.wav", "an.wav").encode()).code
        == 2
    )
    assert run("batch", "-", *RESUME[2:], stdin=manifest.encode()).code == 0
    assert Path("out.jsonl").read_text(encoding="utf-8") == whole


def test_an_interrupted_retry_keeps_what_it_mended_and_every_other_line(monkeypatch):
    Path("class").rename("away")
    run(*RESUME)
    Path("away").rename("class")
    score = Coach.score

    def interrupted(self, audio, *arguments, **options):
        if audio.name == "bo.wav":
            raise KeyboardInterrupt
        return score(self, audio, *arguments, **options)

    monkeypatch.setattr(Coach, "score", interrupted)
    assert run(*RESUME).code == 130
    lines = Path("out.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["ok", "error"]


def test_two_batches_never_share_an_output(classroom):
    before = set(classroom.iterdir())
    with Outputs(results=classroom / "out.jsonl").claim_results():
        assert "another batch" in refusal(*RESUME)
        assert "another batch" in refusal(*RESUME[:-1])
    assert run(*RESUME).code == 0
    assert set(classroom.iterdir()) - before == {classroom / "out.jsonl"}


@pytest.mark.parametrize("by", [(), ("--by", "student")])
def test_a_summary_is_replaced_only_until_someone_adds_to_it(by):
    command = ("batch", "manifest.csv", "--summary", "marks.csv", *by)
    assert run(*command).code == 0
    assert run("batch", "-", *command[2:], stdin=Path("manifest.csv").read_bytes()).code == 0
    ours = Path("marks.csv").read_text(encoding="utf-8")
    for added in (ours.replace("\n", ",my comment\n"), ours.replace(",", ",my grade,", 1)):
        Path("marks.csv").write_text(added, encoding="utf-8")
        assert "not a summary" in refusal(*command)
        assert Path("marks.csv").read_text(encoding="utf-8") == added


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
        (["--summary", "grades.csv"], "not a summary"),
        (["--output", "grades.csv", "--resume"], "not a result"),
        (["--output", "mine.json", "--resume"], "not a result"),
        (["--report", "mine.html"], "not a class report"),
        (["--report", "take.wav"], ".html"),
        (["--report", "out.html", "--output", "out.html"], "already uses"),
        (["--textgrids", "grades.csv"], "not a folder"),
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

    Path("grades.csv").write_text("student,audio,text,status,score\nAnn,,,,A\n")
    Path("mine.html").write_text("<h1>Our class</h1>")
    Path("mine.json").write_text('{"schema":"mine"}')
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


def test_a_resumed_report_covers_every_row_and_holds_the_models_reading_once():
    def clips():
        assert run(*RESUME, "--report", "class.html").code == 0
        page = Path("class.html").read_text(encoding="utf-8")
        assert page.count("<article>") == 2
        return page.count("data:audio/mpeg")

    assert clips() == 3
    Path("class/ann.wav").unlink()
    assert clips() == 2


def test_too_many_recordings_for_a_report_are_refused_before_any_is_scored():
    Path("school.csv").write_text("audio,text\n" + "take.wav,Hello.\n" * 10_001)
    assert "10,000 recordings" in refusal("batch", "school.csv", "--report", "school.html")


def test_textgrids_match_those_of_score():
    run("batch", "manifest.csv", "--textgrids", "grids")
    run("score", "class/bo.wav", "--text", SENTENCE, "--textgrid", "bo.TextGrid")
    grid = Path("grids/class/bo.TextGrid").read_text(encoding="utf-8")
    assert grid == Path("bo.TextGrid").read_text(encoding="utf-8")
    assert 'text = "easy"' in grid


def test_score_replaces_its_own_textgrid_but_not_one_saved_from_praat():
    command = ("score", "take.wav", "--text", SENTENCE, "--textgrid", "take.TextGrid")
    assert [run(*command).code, run(*command).code] == [0, 0]
    corrected = Path("take.TextGrid").read_bytes().replace(b"\n", b" \n")
    Path("take.TextGrid").write_bytes(corrected)
    assert "not a TextGrid" in refusal(*command)
    assert Path("take.TextGrid").read_bytes() == corrected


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
