"""Somebody else's scorers on the screen."""

import sys

import pytest

from pronounce import Coach
from pronounce.history.store import History
from pronounce.practice import time_limit
from sitting import Room, press, screen_text, shown, sitting
from speech import say

TEXT = "I think this is the right way."
PLUGINS = """
import threading
from pronounce import Scorer, Verdict, hookimpl

class Stern(Scorer):
    name = "stern"

    def score(self, attempt):
        print("a stray print")
        details = {"mood": "[bold]grim"}
        return Verdict(score=17, difference=[1] * attempt.frames, point=(3, 4), details=details)

class Faulty(Scorer):
    name = "faulty"

    def score(self, attempt):
        raise RuntimeError("out of [/cheese]")

class Stuck(Scorer):
    name = "stuck"
    free = threading.Event()
    free.set()

    def score(self, attempt):
        self.free.wait()
        return Verdict(score=50)

@hookimpl
def pronounce_scorers():
    return [Stern, Faulty, Stuck]
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    (tmp_path / "screen_plugins.py").write_text(PLUGINS)
    about = tmp_path / "screen_plugins-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: screen-plugins\nVersion: 1\n")
    points = "stern = screen_plugins\nfaulty = screen_plugins\nabsent = no_such_module\n"
    points += "stuck = screen_plugins\n"
    (about / "entry_points.txt").write_text(f"[pronounce.scorers]\n{points}")
    monkeypatch.syspath_prepend(tmp_path)


async def test_all_that_a_plugin_returns_shows_and_a_failed_one_is_named():
    coach = Coach(["faulty", "stern", "absent"])
    async with sitting(coach, Room(say(TEXT)), TEXT) as pilot:
        app = pilot.app
        await press(pilot, "space")
        await shown(app, "The faulty scorer failed: RuntimeError: out of [/cheese]")
        await shown(app, "The absent scorer failed")
        await shown(app, "take 1 no score")
        await press(pilot, "c")
        await shown(app, "stern 17")
        await shown(app, "7 words to work on")
        assert "5.00" in screen_text(app)
        await press(pilot, "enter")
        await shown(app, "mood [bold]grim")
    assert [entry.result.score for entry in History().entries()] == [None]


async def test_a_plugin_that_hangs_is_left_out_until_it_answers_again(monkeypatch):
    coach = Coach(["rater", "stuck"])
    free = sys.modules["screen_plugins"].Stuck.free
    async with sitting(coach, Room(say(TEXT), say(TEXT)), TEXT) as pilot:
        monkeypatch.setattr(time_limit, "PATIENCE_SECONDS", 0)
        monkeypatch.setattr(time_limit, "ROLL_CALL_SECONDS", 2)
        free.clear()
        await press(pilot, "space")
        await shown(pilot.app, "The stuck scorer failed: it does not answer")
        free.set()
        await press(pilot, "space")
    without, again = (entry.result for entry in History().entries())
    assert (without.scored_by, list(without.failed), without.done) == ("rater", ["stuck"], False)
    assert (again.failed, again.scorers["stuck"]["score"]) == ({}, 50)
