"""How long the screen keeps a learner waiting. Each function returns seconds."""

import asyncio
import os
import pty
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import count, cycle, islice
from pathlib import Path

import numpy as np

from pronounce import Coach
from pronounce.audio.devices import Device, Kind
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.audio.soundcard import Playback, SoundCard
from pronounce.config import Config
from pronounce.history.saver import TakeSaver
from pronounce.history.store import History
from pronounce.practice import activities
from pronounce.practice.decks import all_decks, typed_deck
from pronounce.practice.recording import Recording
from pronounce.practice.session import Session
from pronounce.practice.studio import Studio
from pronounce.practice.take import Take, now
from pronounce.practice.tutor import Tutor
from pronounce.tui.app import PronounceApp

BLOCK = SAMPLE_RATE // 25
TAKES_A_DAY = 50


def first_paint() -> float:
    """From starting `pronounce` in a terminal to the last row of its screen."""
    ours, theirs = pty.openpty()
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"PRONOUNCE_DATA": home, "PRONOUNCE_CONFIG": f"{home}/config.toml"}
        command = [sys.executable, "-m", "pronounce.cli"]
        began = time.perf_counter()
        with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as app:
            os.close(theirs)
            drawn = b""
            while b"shadow" not in drawn:
                drawn += os.read(ours, 1 << 16)
            seconds = time.perf_counter() - began
            app.kill()
    os.close(ours)
    return seconds


class Reader(SoundCard):
    """A microphone that hears one recording in real time, and then a quiet room."""

    def __init__(self, samples: Samples) -> None:
        super().__init__()
        self.samples = samples
        self.finished_speaking: Callable[[], None] = lambda: None
        self.last_heard = 0.0

    def find(self, kind: Kind, name: str | None) -> Device:
        return Device("reader", 0, SAMPLE_RATE, default=True)

    @contextmanager
    def playing(self, samples: Samples, name: str | None) -> Iterator[Playback]:
        began = time.monotonic()
        yield Playback(began, began + len(samples) / SAMPLE_RATE, threading.Event())

    @contextmanager
    def listening(self, name: str | None) -> Iterator[Iterator[Samples]]:
        yield self._blocks()

    def _blocks(self) -> Iterator[Samples]:
        began = time.perf_counter()
        for end in count(BLOCK, BLOCK):
            self.last_heard = began + end / SAMPLE_RATE
            time.sleep(max(0, self.last_heard - time.perf_counter()))
            if end >= len(self.samples):
                self.finished_speaking()
            block = self.samples[end - BLOCK : end]
            yield np.pad(block, (0, BLOCK - len(block)))


def feedback(samples: Samples, text: str, by_key: bool = False) -> float:
    """From the end of a sitting's first recording to its feedback, saved and painted.

    The recording stops itself on silence, or with `by_key` is stopped as `samples` end.
    """

    async def sit(history: History) -> float:
        reader = Reader(samples)
        session = Session(typed_deck(text))
        tutor = Tutor(session, Config(), TakeSaver(history), lambda config: Studio(config, reader))
        if by_key:
            reader.finished_speaking = lambda: tutor.controls.stopped.set()
        app = PronounceApp(tutor)
        async with app.run_test():
            while not (session.exercise.model or tutor.problem) or tutor.busy:
                await asyncio.sleep(0.05)
            finished = asyncio.Event()

            def redraw() -> None:
                app.practice.redraw()
                if session.exercise.take or tutor.problem:
                    app.practice.call_after_refresh(finished.set)

            tutor.changed = redraw
            tutor.start(activities.record)
            await finished.wait()
            assert not tutor.problem, tutor.problem
            return time.perf_counter() - reader.last_heard

    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(sit(History(Path(folder))))


def history_screens(takes: int) -> float:
    """To list the latest takes and paint the progress screen, with so many in the history."""

    async def look(history: History) -> float:
        app = PronounceApp(Tutor(Session(typed_deck("Hello.")), Config(), TakeSaver(history)), None)
        times = []
        async with app.run_test() as pilot:
            for _ in range(9):
                painted = asyncio.Event()
                began = time.perf_counter()
                list(islice(history.entries(newest_first=True), 20))
                await app.action_progress()
                app.screen.call_after_refresh(painted.set)
                await painted.wait()
                times.append(time.perf_counter() - began)
                await pilot.press("escape")
        return statistics.median(times)

    with tempfile.TemporaryDirectory() as folder:
        history = History(Path(folder))
        _fill(history, takes)
        return asyncio.run(look(history))


def _fill(history: History, takes: int) -> None:
    """One really scored take with a slip in it, filed under every sentence in turn."""
    if not takes:
        return
    coach = Coach()
    samples = coach.speak("I sink this is the light way.")
    recording = Recording(samples, coach.score(samples, "I think this is the right way."))
    sentences = cycle(sentence for deck in all_decks()[0] for sentence in deck.sentences)
    with history.transaction(write=True) as database:
        for index, sentence in zip(range(takes), sentences, strict=False):
            at = now() - timedelta((takes - index) // TAKES_A_DAY)
            history.insert(database, Take(sentence, recording, at=at), audio=False)
