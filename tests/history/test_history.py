import csv
import io
import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import pytest

from commands import refusal, run
from pronounce.audio.files import read_audio
from pronounce.errors import SetupError
from pronounce.history.overview import Sound, overview, stale_takes
from pronounce.history.saver import TakeSaver
from pronounce.history.store import History
from pronounce.practice.recording import Recording
from sitting import NOON, hiss, written_take

TODAY = NOON.date()
DAY = timedelta(1)
DONE = {"point": (0.1, 0.0), "done": True}
BOM = "\ufeff"


def test_a_take_comes_back_with_its_result_and_its_audio(history):
    take = written_take(wrong=[0])
    history.save(take)
    history.save(take, audio=False)
    kept, silent = history.entries()
    assert (kept.sentence, kept.result, kept.at) == (take.sentence, take.result, NOON)
    assert read_audio(kept.audio) == pytest.approx(take.recording.samples, abs=1e-4)
    assert silent.audio is None
    assert list(history.audio_folder.iterdir()) == [kept.audio]


@pytest.mark.skipif(sys.platform == "win32", reason="a Windows profile is private already")
def test_nobody_else_can_read_it(history):
    history.save(written_take())
    assert not any(
        path.stat().st_mode & 0o77 for path in [history.folder, *history.folder.rglob("*")]
    )


def test_reading_creates_nothing(history):
    assert overview(history, TODAY).takes == 0
    assert not history.folder.exists()


def test_a_newer_format_is_left_alone(history):
    history.save(written_take())
    file = history.folder / "history.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(SetupError, match=r"format 99.*upgrade"):
        history.save(written_take())
    assert file.read_bytes() == before


SAVER = """
import sys, time
from pronounce.history import store as history
from sitting import written_take

def stall(*_):
    print("saving", flush=True)
    time.sleep(600)

take = written_take()
for count in range(10_000):
    if count == 3 and sys.argv[1] == "before the commit":
        history.schedule = stall
    history.History().save(take)
    print("saved", flush=True)
"""


@pytest.mark.parametrize("moment", ["before the commit", "anywhere"])
def test_a_kill_while_saving_loses_no_finished_take(history, moment):
    with subprocess.Popen(
        [sys.executable, "-c", SAVER, moment], cwd=Path(__file__).parents[1], stdout=subprocess.PIPE
    ) as saver:
        said = [saver.stdout.readline().strip() for _ in range(4)]
        saver.kill()
        finished = (said + saver.stdout.read().split()).count(b"saved")
    history.save(written_take())
    entries = list(history.entries())
    assert finished >= 3
    assert len(entries) - 1 in ([finished] if b"saving" in said else [finished, finished + 1])
    assert overview(history, TODAY).takes == len(entries)
    assert len(set(history.audio_folder.iterdir()) - {entry.audio for entry in entries}) <= 1
    assert len({len(read_audio(entry.audio)) for entry in entries}) == 1


def test_copies_that_save_at_once_lose_nothing(history):
    takes = [written_take(score=float(score)) for score in range(20)]
    with ThreadPoolExecutor(4) as copies:
        list(copies.map(lambda take: History().save(take), takes))
    assert sorted(entry.result.score for entry in history.entries()) == list(range(20))
    assert len(list(history.audio_folder.iterdir())) == 20


def test_on_a_full_disk_takes_wait_until_there_is_room(history):
    class Full(History):
        room = False

        @contextmanager
        def transaction(self, *, write=False):
            with super().transaction(write=write) as database:
                if not self.room:
                    database.execute("PRAGMA max_page_count = 1")  # no more than it has now
                yield database

    history.save(written_take(score=1.0))
    saver = TakeSaver(Full())
    for score in (2.0, 3.0):
        saver.keep(written_take("one two three " * 10, score), audio=True)
    assert "disk is full" in saver.problem
    assert [path.name for path in history.audio_folder.iterdir()] == ["1.flac"]
    assert len(list(history.entries())) == 1
    saver.history.room = True
    saver.flush()
    assert saver.problem is None
    assert [entry.result.score for entry in history.entries()] == [1, 2, 3]


def test_progress_shows_days_weak_sounds_and_first_against_best(history):
    for days_ago, score in [(5, 40.0), (1, 50.0), (1, 90.0), (0, 60.0)]:
        history.save(written_take(score=score, wrong=[0] * (score < 90), at=NOON - days_ago * DAY))
    seen = overview(history, TODAY)
    assert [mean for _, mean in seen.days] == [40, 70, 60]
    assert (seen.takes, seen.streak, seen.weakest) == (4, 2, [Sound("DH", 4, 3)])
    [journey] = seen.journeys
    assert (journey.first.score, journey.best.score, journey.best.audio.name) == (40, 90, "3.flac")


@pytest.mark.parametrize("change", [{"models": "newer"}, {"scored_by": "dtw"}])
def test_another_scale_does_not_look_like_progress(history, change):
    history.save(written_take(score=40.0, at=NOON - DAY))
    history.save(written_take(score=80.0, **change))
    seen = overview(history, TODAY)
    assert (seen.days, seen.other_scales) == ([(TODAY, 80)], 1)
    assert seen.journeys[0].first.score == 80


def test_a_rescored_take_joins_the_new_scale(history):
    history.save(written_take(score=40.0, at=NOON - DAY))
    history.save(written_take(score=30.0, at=NOON - DAY), audio=False)
    history.save(written_take(score=80.0, models="newer"))
    assert stale_takes(history, "newer") == 1
    history.replace_result(1, written_take(score=78.0, models="newer").result)
    assert [mean for _, mean in overview(history, TODAY).days] == [78, 80]
    assert stale_takes(history, "newer") == 0


def test_progress_does_no_more_work_for_more_takes(history):
    class Counting(History):
        steps = 0

        @contextmanager
        def transaction(self, *, write=False):
            with super().transaction(write=write) as database:
                database.set_progress_handler(self.step, 1)
                yield database

        def step(self):
            self.steps += 1

    steps, take = [], written_take(wrong=[0])
    for count in (5, 300):
        with history.transaction(write=True) as database:
            for _ in range(count):
                history.insert(database, take, audio=False)
        overview(counting := Counting(), TODAY)
        steps.append(counting.steps)
    assert steps[1] < 1.2 * steps[0]


def test_the_command_lists_and_exports(history):
    history.save(written_take("=SUM of it'); DROP TABLE takes", wrong=[1]))
    history.save(written_take(score=95.0, **DONE))
    assert run("history", "--last", 1).out.split()[:4] == ["2", "2026-03-02", "12:00", "95"]
    first, second = csv.DictReader(io.StringIO(run("history", "export").out.removeprefix(BOM)))
    assert (first["text"][:5], first["flagged"], second["done"]) == ("'=SUM", "of", "True")
    exported = json.loads(run("history", "export", "--format", "json").out)
    assert exported[0]["result"]["words"][1]["status"] == "mispronounced"


def test_excel_is_told_that_the_export_is_utf_8(history, tmp_path):
    history.save(written_take("It’s a café."))
    assert run("history", "export").out.startswith(BOM + "id,")
    file = tmp_path / "takes.csv"
    assert run("history", "export", "--output", file).code == 0
    assert file.read_text(encoding="utf-8") == run("history", "export").out
    assert "It’s a café.".encode() in file.read_bytes()


def test_an_export_replaces_no_file(history, tmp_path):
    (file := tmp_path / "grades.csv").write_text("mine")
    assert "exists" in refusal("history", "export", "--output", file)
    assert file.read_text() == "mine"


def test_each_unsaved_take_is_warned_of_once(history):
    def fill_the_disk():
        history.folder.parent.mkdir(exist_ok=True)
        history.folder.touch()  # in the folder's way

    saver = TakeSaver(history)
    fill_the_disk()
    saver.keep(written_take(), audio=False)
    assert [saver.warn_before_quitting(), saver.warn_before_quitting()] == [1, 0]
    saver.keep(written_take(), audio=False)
    assert [saver.warn_before_quitting(), saver.warn_before_quitting()] == [2, 0]
    history.folder.unlink()
    saver.flush()
    assert (saver.warn_before_quitting(), history.ids()) == (0, [1, 2])
    history.folder.rename(history.folder.with_name("moved"))
    fill_the_disk()
    saver.keep(written_take(), audio=False)
    assert saver.warn_before_quitting() == 1


def test_a_new_database_writes_over_no_recording_of_the_old(history):
    history.save(written_take("One."))
    old = history.recording_of(1).read_bytes()
    history.file.unlink()
    history.save(written_take())
    assert history.recording_of(1).read_bytes() == old
    assert [entry.audio.name for entry in history.entries()] == ["2.flac"]


def test_schwa_and_the_vowel_of_cup_are_different_sounds(history):
    for _ in range(4):
        history.save(written_take("About up.", wrong=[0]))
    assert overview(history, TODAY).weakest == [Sound("AX", 4, 4)]
    for _ in range(4):
        history.save(written_take("About up.", wrong=[0, 1]))
    assert overview(history, TODAY).weakest == [Sound("AX", 8, 8), Sound("AH", 8, 4)]


def test_a_guessed_word_stays_out_of_the_weakest_sounds(history):
    take = written_take("This or that.", wrong=[0, 2])
    take.result.words[0].guessed = True
    for _ in range(4):
        history.save(take)
    assert overview(history, TODAY).weakest == [Sound("DH", 4, 4)]


def test_rescoring_keeps_a_score_that_it_cannot_replace(history, coach):
    text = "This was easy for us."
    spoken, silent = written_take(text), written_take(text)
    spoken.recording = Recording(coach.speak(text), spoken.result)
    silent.recording = Recording(hiss(2), silent.result)
    history.save(spoken)
    history.save(silent)
    ran = run("history", "rescore")
    assert (ran.code, ran.err.count("not rescored: take 2")) == (2, 1)
    new, old = (entry.result for entry in history.entries())
    assert (new.models, new.done, old) == (coach.models, True, silent.result)
