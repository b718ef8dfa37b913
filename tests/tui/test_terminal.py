"""The real command in a terminal of its own, and the ways in which a sitting ends."""

import json
import os
import select
import signal
import sys
import time
from pathlib import Path

import pytest

from pronounce.history.store import History
from pronounce.paths import data_dir
from sitting import PATIENCE_SECONDS

pty = pytest.importorskip("pty")

# The command, with made-up models and no sound card: neither is what is tested here.
COMMAND = """
import sys, threading
sys.path.insert(0, {tests!r})
from sitting import Room, hiss, written_take
from pronounce.cli import main
from pronounce.history.store import History
from pronounce.practice import capture, engine, headset
from pronounce.tui import app

headset.SoundCard = Room
engine.Engine.model_audio = lambda self, sentence: hiss(0.1)
engine.Engine.model = lambda self, sentence: written_take(sentence.text).recording
capture.record = lambda equipment, sentence, controls: written_take(sentence.text)
app.RETRY_SAVING_SECONDS = 600
{change}
main(["practice", "travel"])
"""


class Terminal:
    def __init__(self, change=""):
        tests = str(Path(__file__).parents[1])
        self.pid, self.keyboard = pty.fork()
        if not self.pid:
            script = COMMAND.format(tests=tests, change=change)
            os.execv(sys.executable, [sys.executable, "-c", script])

    def press(self, key, until):
        os.write(self.keyboard, key.encode())
        drawn = b""
        while until.encode() not in drawn:
            assert select.select([self.keyboard], [], [], PATIENCE_SECONDS)[0], drawn[-2000:]
            drawn += os.read(self.keyboard, 1 << 16)

    def exit_code(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            if time.monotonic() > deadline:
                os.kill(self.pid, signal.SIGKILL)
            time.sleep(0.05)
        return os.waitstatus_to_exitcode(ended[1])


def test_closing_the_terminal_keeps_the_place_and_the_takes():
    blocker = History().folder
    blocker.parent.mkdir(parents=True)
    blocker.touch()
    terminal = Terminal()
    terminal.press("", until="shadow")
    terminal.press("nn", until="3/")
    terminal.press(" ", until="not saved yet")
    blocker.unlink()
    os.close(terminal.keyboard)
    assert terminal.exit_code() == 128 + signal.SIGHUP
    assert json.loads((data_dir() / "bookmark.json").read_text()) == {"travel": 2}
    assert History().ids() == [1]


def test_the_process_ends_though_work_never_does():
    terminal = Terminal("engine.Engine.model = lambda *_: threading.Event().wait()")
    terminal.press("", until="shadow")
    terminal.press(" ", until="Getting ready")
    terminal.press("q", until="\x1b[?1049l")  # the way back from the alternate screen
    assert terminal.exit_code() == 0
    os.close(terminal.keyboard)
