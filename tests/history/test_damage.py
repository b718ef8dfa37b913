import json

import pytest

from commands import run
from pronounce.errors import SetupError
from pronounce.history import health
from pronounce.history.overview import overview
from pronounce.history.saver import TakeSaver
from pronounce.practice.recording import Recording
from sitting import NOON, written_take


def damage(history, change):
    with history.transaction(write=True) as database:
        database.execute(change)


@pytest.mark.parametrize(
    "cell",
    ["substr(result, 1, 99)", "''", "'[]'", "'{\"status\": 7}'", "x'ff00'", "CAST(x'ff' AS TEXT)"],
)
def test_a_damaged_result_is_named_and_spoils_no_other(history, cell):
    for score in (10.0, 20.0, 30.0):
        history.save(written_take(score=score, wrong=[0]), audio=False)
    damage(history, f"UPDATE takes SET result = {cell} WHERE id = 2")
    listed, as_csv, as_json = (
        run("history", *command) for command in ([], ["export"], ["export", "--format", "json"])
    )
    for ran in (listed, as_csv, as_json):
        assert (ran.code, ran.err.count("take 2 has a damaged result")) == (2, 1)
    assert (len(listed.out.splitlines()), len(as_csv.out.splitlines())) == (3, 4)
    takes = [(take["status"], take["score"]) for take in json.loads(as_json.out)]
    assert takes == [("ok", 10), ("error", 20), ("ok", 30)]
    with pytest.raises(SetupError, match="take 2 has a damaged result"):
        health.check(history)

    assert run("history", "delete", 2, "--yes").code == 0
    assert health.check(history) == str(history.folder)
    with history.transaction() as database:
        assert database.execute("SELECT misses FROM sounds WHERE phone = 'DH'").fetchone()[0] == 2


def test_rescoring_mends_a_damaged_result_from_its_recording(history, coach):
    take = written_take(models=coach.models)
    take.recording = Recording(coach.speak(take.sentence.text), take.result)
    history.save(take)
    history.save(take, audio=False)
    damage(history, "UPDATE takes SET result = '{'")
    assert "take 2 has a damaged result" in run("history", "rescore").err
    assert [entry.damaged for entry in history.entries()] == [False, True]


def test_a_damaged_card_starts_again(history):
    history.save(written_take(at=NOON.replace(day=1)))
    damage(history, "UPDATE sentences SET card = '{'")
    history.save(written_take(wrong=[0]))
    assert overview(history, NOON.date().replace(day=3)).review


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"no database" * 999,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["replaced", "cut short", "overwritten"],
)
def test_a_corrupt_database_is_named_as_such_and_left_alone(history, spoil):
    history.save(written_take())
    history.file.write_bytes(spoilt := spoil(history.file.read_bytes()))
    saver = TakeSaver(history)
    saver.keep(written_take(), audio=True)
    with pytest.raises(SetupError, match=r"history\.sqlite is damaged"):
        health.check(history)
    commands = [[], ["export"], ["delete", "--all", "--yes"]]
    for message in (saver.problem, *(run("history", *command).err for command in commands)):
        assert "history.sqlite is damaged" in message
        assert "room" not in message
    assert history.file.read_bytes() == spoilt
    assert [path.name for path in history.audio_folder.iterdir()] == ["1.flac"]


def test_recordings_that_do_not_match_the_takes_are_counted(history):
    history.save(written_take())
    history.recording_of(1).rename(history.recording_of(7))
    assert health.check(history).endswith("recordings missing: 1; recordings of no take: 1")


def test_a_take_with_a_damaged_time_keeps_its_day(history):
    history.save(written_take())
    damage(history, "UPDATE takes SET at = '?'")
    assert run("history").out.split()[:2] == ["1", "2026-03-02"]
