"""The learner's microphone and speakers, as the config names them. Every method blocks."""

import queue
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import TypeAlias

import numpy as np

from pronounce.audio.devices import Kind, only_zeros
from pronounce.audio.files import read_audio
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.audio.soundcard import Playback, SoundCard
from pronounce.audio.stretch import stretch
from pronounce.audio.tape import Tape
from pronounce.config import Config
from pronounce.deck import Sentence
from pronounce.errors import SetupError
from pronounce.practice.background import in_thread
from pronounce.practice.controls import Controls

GAP = np.zeros(SAMPLE_RATE // 3, np.float32)
LOUDEST = 0.7
MOST_GAIN = 10
SOUND_CHECK_SECONDS = 3
SETTINGS: dict[str, Kind] = {"microphone": "input", "speakers": "output"}

Stream: TypeAlias = AbstractContextManager[Iterator[Samples]]


class Headset:
    def __init__(self, config: Config, card: SoundCard | None = None) -> None:
        self.config = config
        self.card = card or SoundCard()

    def choices(self) -> dict[str, list[str]]:
        """What is plugged in now, by the setting that chooses among them."""
        self.card.rescan()
        try:
            return {key: self.card.names(kind) for key, kind in SETTINGS.items()}
        except SetupError:
            return {}  # `no_microphone` says why

    def no_microphone(self) -> str | None:
        """Why there is none, if so."""
        try:
            self.card.find("input", self.config.microphone)
        except SetupError as error:
            return str(error)
        return None

    def unplugged(self) -> list[str]:
        """The chosen devices that the system's defaults are standing in for."""
        chosen = {kind: getattr(self.config, key) for key, kind in SETTINGS.items()}
        try:
            return [n for kind, n in chosen.items() if n and self.card.find(kind, n).name != n]
        except SetupError:
            return []  # nothing stands in, and using the device says so

    def play(self, clips: list[Samples], controls: Controls, speed: float = 1) -> None:
        """One clip after another, equally loud."""
        parts = [part for clip in clips for part in (GAP, as_played(clip, speed))]
        if controls.stopped.is_set():
            return
        with self.playing(np.concatenate(parts[1:])) as playback:
            controls.phase, controls.wake = "playing", playback.finished.set
            if not controls.stopped.is_set():
                playback.finished.wait()
            if playback.problem:
                raise playback.problem

    def play_files(self, paths: list[Path], controls: Controls) -> None:
        self.play([read_audio(path) for path in paths], controls)

    def playing(self, samples: Samples) -> AbstractContextManager[Playback]:
        return self.card.playing(samples, self.config.speakers)

    def chime(self, controls: Controls) -> None:
        seconds = np.arange(SAMPLE_RATE // 2, dtype=np.float32) / SAMPLE_RATE
        notes = [np.sin(2 * np.pi * hertz * seconds) * np.exp(-9 * seconds) for hertz in (523, 784)]
        self.play([0.03 * np.concatenate(notes)], controls)

    def sample_microphone(
        self, controls: Controls, seconds: float = SOUND_CHECK_SECONDS
    ) -> Samples:
        tape = Tape()
        with closing(self.listen(controls)) as blocks:
            for block in blocks:
                tape.add(block)
                controls.phase, controls.level = "recording", tape.level
                if tape.seconds >= seconds:
                    if not tape.samples.any():
                        raise only_zeros()
                    break
        return tape.samples

    def listen(
        self,
        controls: Controls,
        sentence: Sentence | None = None,
        on_overflow: Callable[[], object] = lambda: None,
    ) -> Generator[Samples, None, None]:
        """Blocks of sound, until the very moment of a stop. Close this to close the microphone.

        The stream has a thread of its own, so that neither its next block nor its closing comes
        between a key and the feedback.
        """
        heard: queue.SimpleQueue[Samples | None] = queue.SimpleQueue()
        closed = threading.Event()

        def relay() -> None:
            with self._microphone(sentence, on_overflow) as blocks:
                while not closed.is_set() and (block := next(blocks, None)) is not None:
                    heard.put(block)

        controls.wake = lambda: heard.put(None)
        if controls.stopped.is_set():
            return
        relaying = in_thread(relay)
        relaying.add_done_callback(lambda _: heard.put(None))
        try:
            while (block := heard.get()) is not None:
                yield block
            if not controls.stopped.is_set():
                relaying.result()
        finally:
            closed.set()

    def _microphone(self, sentence: Sentence | None, on_overflow: Callable[[], object]) -> Stream:
        """The sentence is for the demo, whose pretend learner says it."""
        return self.card.listening(self.config.microphone, on_overflow)


def as_played(samples: Samples, speed: float) -> Samples:
    peak = max(float(np.abs(samples).max(initial=0)), LOUDEST / MOST_GAIN)
    return stretch(samples * (LOUDEST / peak), speed)
