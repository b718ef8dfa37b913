"""How long the screen keeps a learner waiting. Each function returns seconds.

Run it to see where the time goes between the key that stops a take and the paint of its feedback.
"""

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
from importlib.resources import files
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
from textual.events import Key

from pronounce import Coach
from pronounce.audio.devices import Device, Kind
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.audio.soundcard import Playback, SoundCard
from pronounce.config import MODEL_VOICES, Config
from pronounce.history.saver import TakeSaver
from pronounce.history.store import History
from pronounce.practice import activities
from pronounce.practice.controller import Controller
from pronounce.practice.decks import all_decks, typed_deck
from pronounce.practice.engine import Engine
from pronounce.practice.equipment import Equipment
from pronounce.practice.headset import Headset
from pronounce.practice.recording import Recording
from pronounce.practice.session import Session
from pronounce.practice.state import State
from pronounce.practice.take import Take, now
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
        self.finished_speaking: Callable[[], object] = lambda: None
        self.last_heard = 0.0

    def find(self, kind: Kind, name: str | None) -> Device:
        return Device("reader", 0, SAMPLE_RATE, default=True)

    @contextmanager
    def playing(self, samples: Samples, name: str | None) -> Iterator[Playback]:
        playback = Playback(time.monotonic(), threading.Event())
        threading.Timer(len(samples) / SAMPLE_RATE, playback.finished.set).start()
        yield playback

    @contextmanager
    def listening(
        self, name: str | None, on_overflow: object = None
    ) -> Iterator[Iterator[Samples]]:
        yield self._blocks()

    def _blocks(self) -> Iterator[Samples]:
        began = time.perf_counter()
        for end in count(BLOCK, BLOCK):
            time.sleep(max(0, began + end / SAMPLE_RATE - time.perf_counter()))
            self.last_heard = time.perf_counter()
            block = self.samples[end - BLOCK : end]
            yield np.pad(block, (0, BLOCK - len(block)))
            if end - BLOCK < len(self.samples) <= end:
                self.finished_speaking()


class Stopwatch(PronounceApp):
    """Notes when each stage of a take's feedback is first reached."""

    CSS_PATH = Path(str(files("pronounce.tui"))) / "app.tcss"

    def __init__(self, reader: Reader, text: str, history: History) -> None:
        self.reached: dict[str, float] = {}
        self.painted = asyncio.Event()
        self.reader = reader
        stopwatch = self

        class TimedEngine(Engine):
            def score(self, *given: Any) -> Take:
                stopwatch.reached["scoring begins"] = time.perf_counter()
                take = super().score(*given)
                stopwatch.reached["scoring ends"] = time.perf_counter()
                return take

        state = State(Session(typed_deck(text)), Config(), TakeSaver(history))
        super().__init__(Controller(state, lambda c: Equipment(TimedEngine(c), Headset(c, reader))))

    def press_space(self) -> None:
        self.reached["end"] = time.perf_counter()
        self.post_message(Key("space", " "))

    def post_display_hook(self) -> None:
        """Textual calls this once it has written an update to the terminal."""
        if not self.state.exercise.take or self.painted.is_set():
            return
        written = time.perf_counter()
        standing = self.practice.query_one("#standing")
        if not standing._dirty_regions and "take 1" in standing.render_line(0).text:
            self.reached.setdefault("end", self.reader.last_heard)
            self.reached["painted"] = written
            self.painted.set()


def feedback_stages(samples: Samples, text: str, by_key: bool = False) -> dict[str, float]:
    """From the end of a sitting's first recording to each stage, up to "painted".

    The recording stops itself on silence, or with `by_key` is stopped as `samples` end.
    """

    async def sit(history: History) -> dict[str, float]:
        app = Stopwatch(Reader(samples), text, history)
        state = app.state
        if by_key:
            app.reader.finished_speaking = app.press_space
        async with app.run_test():
            while not (state.exercise.model or state.problem) or app.controller.busy:
                await asyncio.sleep(0.05)
            assert not state.problem, state.problem
            app.controller.start(activities.record)
            await asyncio.wait_for(app.painted.wait(), len(samples) / SAMPLE_RATE + 60)
        return {stage: at - app.reached["end"] for stage, at in app.reached.items()}

    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(sit(History(Path(folder))))


def feedback(samples: Samples, text: str, by_key: bool = False) -> float:
    return feedback_stages(samples, text, by_key)["painted"]


def history_screens(takes: int) -> float:
    """To list the latest takes and paint the progress screen, with so many in the history."""

    async def look(history: History) -> float:
        app = PronounceApp(
            Controller(State(Session(typed_deck("Hello.")), Config(), TakeSaver(history))), None
        )
        times = []
        async with app.run_test() as pilot:
            for _ in range(9):
                painted = asyncio.Event()
                began = time.perf_counter()
                list(islice(history.entries(newest_first=True), 20))
                await app.action_progress().wait()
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


if __name__ == "__main__":
    sentence = "We walked along the river to the old bridge and bought some water."
    take = np.trim_zeros(Coach().speak(sentence, voice=MODEL_VOICES[1]))[: 4 * SAMPLE_RATE]
    runs = [feedback_stages(take, sentence, by_key=True) for _ in range(5)]
    for stage in ("scoring begins", "scoring ends", "painted"):
        print(f"{stage:15} {1000 * statistics.median(run[stage] for run in runs):6.1f} ms")
    beyond = [run["painted"] - run["scoring ends"] + run["scoring begins"] for run in runs]
    print(f"beyond scoring  {1000 * statistics.median(beyond):6.1f} ms")
