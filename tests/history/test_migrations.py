import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from commands import run
from old_history import write_format_1
from pronounce.audio.files import read_audio
from pronounce.config import load_config
from pronounce.errors import SetupError
from pronounce.history import health, migrations
from pronounce.history.overview import Sound, overview
from pronounce.history.store import History
from pronounce.practice import bookmark
from pronounce.practice.decks import load_deck
from pronounce.scoring.result import Notice
from sitting import NOON, written_take

TODAY = NOON.date()
RELEASED = Path(__file__).parents[3] / "shared" / "stored" / "5ceb928"


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        return [migrations.format_of(database), *database.iterdump()]


@pytest.fixture
def backup(history):
    return history.folder / "history.format-1.sqlite"


def test_an_old_history_opens_whole_and_is_backed_up_first(history, backup):
    takes = [written_take(wrong=[0, 1]), written_take("Another.", 55.0)]
    write_format_1(history, takes)
    before = dump(history.file)
    assert [entry.result for entry in history.entries()] == [take.result for take in takes]
    assert dump(backup) == before
    assert not backup.stat().st_mode & 0o77
    assert dump(history.file)[0] == migrations.FORMAT
    history.save(written_take())
    assert (history.ids(), overview(history, TODAY).takes) == ([1, 2, 3], 3)


def test_a_new_history_needs_no_backup(history):
    history.save(written_take())
    assert not list(history.folder.glob("*format*"))


def test_old_results_keep_the_pass_that_they_had(history):
    near = {"point": (0.1, 0.0)}
    passed = [near, near | {"notices": [Notice("noisy", "Noisy.")]}, {"point": None, "score": 85.0}]
    failed = [{}, near | {"wrong": [0]}, near | {"failed": {"dtw": "x"}}, {"point": None}]
    write_format_1(history, [written_take(**fields) for fields in passed + failed])
    exported = json.loads(run("history", "export", "--format", "json").out)
    assert [take["done"] for take in exported] == [True] * 3 + [False] * 4
    assert all(take["result"]["done"] is take["done"] for take in exported)


def test_old_totals_tell_schwa_from_the_vowel_of_cup(history):
    write_format_1(history, [written_take("About up.", wrong=[0])] * 4)
    assert overview(history, TODAY).weakest == [Sound("AX", 4, 4)]


def test_a_sentence_that_drifted_out_with_a_wrong_word_comes_back(history):
    takes = [written_take("Never right.", wrong=[0]), written_take("Fine.", point=(0.1, 0.0))]
    write_format_1(history, takes, due="2026-04-13")
    assert overview(history, TODAY + timedelta(1)).review.sentences == (takes[0].sentence,)
    assert len(overview(history, date(2026, 4, 13)).review.sentences) == 2


def test_a_step_that_fails_changes_nothing(history, monkeypatch):
    write_format_1(history, [written_take()])
    before = dump(history.file)
    monkeypatch.setattr(
        migrations, "STEPS", [*migrations.STEPS, lambda database: database.execute("NONSENSE")]
    )
    with pytest.raises(SetupError):
        history.save(written_take())
    assert dump(history.file) == before


def test_copies_that_start_at_once_migrate_once(history, backup):
    write_format_1(history, [written_take()] * 5)
    before = dump(history.file)
    with ThreadPoolExecutor(4) as copies:
        assert list(copies.map(lambda _: overview(History(), TODAY).takes, range(4))) == [5] * 4
    assert dump(backup) == before


def test_a_damaged_result_does_not_stop_the_migration(history):
    write_format_1(history, [written_take()] * 3)
    with closing(sqlite3.connect(history.file)) as database, database:
        database.execute("UPDATE takes SET result = substr(result, 1, 99) WHERE id = 2")
    assert [entry.damaged for entry in history.entries()] == [False, True, False]


def test_a_deleted_take_leaves_the_backup_too(history, backup):
    write_format_1(history, [written_take("A private remark."), written_take()])
    assert run("history", "delete", 1, "--yes").code == 0
    assert not any(b"private" in file.read_bytes() for file in (history.file, backup))
    backup.replace(history.file)
    assert history.ids() == [2]


def holds(new, old):
    """Whether everything in `old` is in `new`, which may have further fields."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.skipif(not RELEASED.exists(), reason="needs a folder that the first release wrote")
def test_what_the_first_release_stored_opens_whole(tmp_path, monkeypatch):
    for file in filter(Path.is_file, RELEASED.rglob("*")):
        copy = tmp_path / file.relative_to(RELEASED)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRONOUNCE_DATA", "data")
    monkeypatch.setenv("PRONOUNCE_CONFIG", "config.toml")
    exported = json.loads(run("history", "export", "--format", "json").out)
    assert holds(exported, json.loads(Path("export.json").read_bytes()))
    assert all(len(read_audio(take["audio"])) for take in exported if take["audio"])
    seen = overview(History(), date(2026, 3, 4))
    assert (seen.takes, seen.streak, len(seen.review.sentences)) == (4, 2, 1)
    assert health.check(History()) == str(History().folder)
    assert len(load_deck("week-3").sentences) == 3
    assert bookmark.resume().deck.source in json.loads(Path("data/bookmark.json").read_bytes())
    assert load_config().speed == 0.8
    assert run("history", "rescore").code == 0
