import json
import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from commands import refusal, run
from old_history import write_format_1
from pronounce.history.overview import overview
from sitting import NOON, written_take

TODAY = NOON.date()
DAY = timedelta(1)


def test_deleting_leaves_no_trace(history):
    history.save(written_take("A private remark.", wrong=[0], at=NOON - DAY))
    history.save(written_take(score=90.0))
    assert run("history", "delete", "--before", TODAY, "--yes").code == 0
    assert overview(history, TODAY).days == [(TODAY, 90)]
    assert [path.name for path in history.audio_folder.iterdir()] == ["2.flac"]
    assert b"private" not in (history.folder / "history.sqlite").read_bytes()
    assert run("history", "delete", "--all", stdin=b"y\n").code == 0
    assert json.loads(run("history", "export", "--format", "json").out) == []


def test_nothing_is_deleted_by_accident(history):
    history.save(written_take())
    assert "say which takes" in refusal("history", "delete")
    assert "no take 7" in refusal("history", "delete", 1, 7, "--yes")
    assert run("history", "delete", "--all", stdin=b"n\n").code != 0
    assert history.ids() == [1]


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
@pytest.mark.parametrize("which", [["--before", "2001-01-01"], ["--all"]])
def test_recordings_outlive_a_lost_database(history, lose, which):
    history.save(written_take())
    lose(history.file)
    assert "deleted 0" in run("history", "delete", *which, "--yes").err
    assert history.recording_of(1).exists()


def test_only_the_deleted_takes_recordings_go(history):
    history.save(written_take())
    history.save(written_take(), audio=False)
    for name in ("2.flac", "9.flac", "song.flac"):
        (history.audio_folder / name).touch()
    assert run("history", "delete", "--all", "--yes").code == 0
    left = sorted(path.name for path in history.audio_folder.iterdir())
    assert left == ["2.flac", "9.flac", "song.flac"]


ON_A_FULL_DISK = """
import os, shutil, sys
from contextlib import suppress
from pathlib import Path
from commands import run
from pronounce.history.saver import TakeSaver
from pronounce.history.store import History
from sitting import written_take

source, disk = map(Path, sys.argv[1:])
os.environ["PRONOUNCE_DATA"] = str(disk)
shutil.copytree(source, disk / "history")
with suppress(OSError), (disk / "film").open("wb", buffering=0) as film:
    while film.write(bytes(4096)):
        pass
assert shutil.disk_usage(disk).free == 0

saver = TakeSaver(History())
recordings = set(saver.history.audio_folder.glob("*"))
saver.keep(written_take(), audio=True)
assert "Make room" in saver.problem, saver.problem
assert set(saver.history.audio_folder.glob("*")) == recordings
assert len(run("history", "--last", 999).out.splitlines()) == 120
ran = run("history", "delete", *range(1, 111), "--yes")
assert ran.code == 0, ran
assert len(saver.history.ids()) == 10
assert shutil.disk_usage(disk).free > 300_000
saver.flush()
assert (saver.problem, len(saver.history.ids())) == (None, 11)
"""


@pytest.mark.parametrize("kept", ["audio", "results only", "format 1"])
def test_deleting_makes_room_on_a_full_disk(history, tmp_path, kept):
    mount = 'mount -t tmpfs -o size=8m none "$0" && exec "$@"'
    on_a_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, tmp_path]
    if not shutil.which("unshare") or subprocess.run([*on_a_small_disk, "true"]).returncode:
        pytest.skip("a small disk cannot be mounted here")
    take = written_take("Try this.")
    if kept == "format 1":
        write_format_1(history, [take] * 120)
    else:
        for _ in range(120):
            history.save(take, audio=kept == "audio")
    script = [sys.executable, "-c", ON_A_FULL_DISK, history.folder, tmp_path]
    subprocess.run([*on_a_small_disk, *script], cwd=Path(__file__).parents[1], check=True)
