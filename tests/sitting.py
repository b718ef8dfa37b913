"""What the tests of practising share: a pretend sound card, written-out takes, and patience."""

import asyncio
import threading
import time
from collections import deque
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime

import numpy as np

from pronounce.audio.devices import Device
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.audio.soundcard import Playback, SoundCard
from pronounce.config import Config
from pronounce.errors import SetupError
from pronounce.history.saver import TakeSaver
from pronounce.history.store import History
from pronounce.practice.controller import Controller
from pronounce.practice.decks import Deck, Sentence
from pronounce.practice.engine import Engine
from pronounce.practice.equipment import Equipment
from pronounce.practice.headset import Headset
from pronounce.practice.recording import Recording
from pronounce.practice.session import Session
from pronounce.practice.state import State
from pronounce.practice.take import Take
from pronounce.scoring.done import is_done
from pronounce.scoring.result import Region, Result
from pronounce.tui.app import PronounceApp

BLOCK = SAMPLE_RATE // 20
NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
PATIENCE_SECONDS = 180


def hiss(seconds, level=1e-4):
    return np.random.default_rng(0).normal(0, level, round(seconds * SAMPLE_RATE)).astype("float32")


def tone(seconds, hertz=150.0):
    """A buzz like a vowel. `hertz` may be a pair, to glide between."""
    count = round(seconds * SAMPLE_RATE)
    phase = 2 * np.pi * np.cumsum(np.geomspace(*np.broadcast_to(hertz, 2), count)) / SAMPLE_RATE
    return (0.1 * sum(np.sin(k * phase) / k for k in range(1, 6))).astype("float32")


def in_blocks(samples, pause=0.0):
    """The samples and then a quiet room, for ever."""
    room = hiss(BLOCK / SAMPLE_RATE)
    while True:
        block, samples = samples[:BLOCK], samples[BLOCK:]
        # The room passes slowly enough for a take to be scored meanwhile, as it really would.
        time.sleep(0 if len(block) else pause)
        yield np.pad(block, (0, BLOCK - len(block))) + room


class Room(SoundCard):
    """A sound card whose microphone hears what is in `to_say`, and whose speakers keep a list."""

    def __init__(self, *to_say):
        super().__init__()
        self.to_say = deque(to_say)
        self.played = []
        self.plugged = {"input": ["Headset", "Webcam"], "output": ["Headphones"]}
        self.opened = []

    def rescan(self):
        pass

    def names(self, kind):
        return self.plugged[kind]

    def find(self, kind, name):
        if not self.plugged[kind]:
            raise SetupError(f"No {kind} found. Plug in a headset.")
        return Device(name if name in self.plugged[kind] else self.plugged[kind][0], 0, 48000, True)

    @contextmanager
    def listening(self, name, on_overflow):
        self.overflow = on_overflow
        self.opened.append(self.find("input", name).name)
        said = self.to_say.popleft() if self.to_say else hiss(0)
        yield in_blocks(np.r_[hiss(0.2), said], 0.002) if isinstance(said, np.ndarray) else said

    @contextmanager
    def playing(self, samples, name):
        self.find("output", name)
        self.played.append(samples)
        finished = threading.Event()
        finished.set()
        yield Playback(time.monotonic(), finished)


def deck_of(*texts):
    return Deck("Everyday English", tuple(map(Sentence, texts)))


def written_take(text="This was easy for us.", score=70.0, wrong=(), at=NOON, **fields):
    """A take with made-up figures, for what only stores or draws one."""
    sentence = Sentence(text)
    words = Engine(Config()).expected(sentence)
    pieces, regions, clock = [hiss(0.2)], [], 0.2
    for index, word in enumerate(words):
        word.start, word.score = clock, 90.0
        for syllable in word.syllables:
            syllable.start, syllable.end, syllable.difference = clock, clock + 0.25, 0.1
            clock += 0.25
            pitch = 150 * 2 ** (((index * (3 + len(wrong))) % 5 - 2) / 8)
            pieces.append(tone(0.25, (pitch, pitch * 0.93)) * np.hanning(4000).astype("float32"))
            for phone in syllable.phones:
                phone.heard, phone.score = phone.expected, 90.0
        word.end = clock
        if index in wrong:
            first = word.syllables[0]
            word.status, word.score, first.flagged, first.difference = (
                "mispronounced",
                40.0,
                True,
                0.9,
            )
            first.tip = "ð sounded like z. Put the tip of your tongue between your teeth."
            first.phones[0].heard, first.phones[0].score = "Z", 12.0
            regions.append(Region(first.start, first.end, 0.9))
    figures = {"status": "ok", "scored_by": "rater", "models": "3f9a1c", "point": (0.5, 0.2)}
    figures["scorers"] = {"rater": {"score": score, "fluency": 88.0}, "dtw": {"distance": 1.92}}
    result = Result(text=text, score=score, words=words, regions=regions, **figures | fields)
    result.done = is_done(result)
    return Take(sentence, Recording(np.concatenate([*pieces, hiss(0.2)]), result), at=at)


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.01)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def shown(app, text):
    try:
        await until(lambda: text in " ".join(screen_text(app).split()))
    except TimeoutError:
        raise AssertionError(f"{text!r} never appeared on:\n{screen_text(app)}") from None


async def press(pilot, *keys):
    """Press each key, and wait for whatever it set going."""
    for key in keys:
        await pilot.press(key)
        await until(lambda: not pilot.app.controller.busy and not pilot.app.workers)
    await pilot.pause()


def equipped(coach, sound):
    return lambda config: Equipment(Engine(config, coach), Headset(config, sound))


def controller_for(coach, sound, deck, config=None):
    state = State(Session(deck), config or Config(), TakeSaver(History()))
    return Controller(state, equipped(coach, sound))


@asynccontextmanager
async def sitting(coach, sound, *texts, config=None, size=(80, 24), deck=None):
    """The real screen and the real models, once the first sentence has been heard."""
    controller = controller_for(coach, sound, deck or deck_of(*texts), config)
    state = controller.state
    async with PronounceApp(controller).run_test(size=size, notifications=True) as pilot:
        await until(lambda: (state.exercise.model or state.problem) and not controller.busy)
        yield pilot
