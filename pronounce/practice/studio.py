"""The slow side of practice: the models and the sound card. Every method here blocks."""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pronounce.audio.devices import Kind, only_zeros
from pronounce.audio.files import read_audio
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.audio.soundcard import Playback, SoundCard
from pronounce.audio.stretch import stretch
from pronounce.audio.tape import Tape
from pronounce.config import Config
from pronounce.errors import InputError, SetupError
from pronounce.practice import recorder, shadowing
from pronounce.practice.controls import Controls
from pronounce.practice.decks import Sentence
from pronounce.practice.recording import Recording
from pronounce.practice.take import SHADOWING_SCORER, Take
from pronounce.progress import Progress, quiet
from pronounce.scoring.result import Result, WordResult, unmeasured_word
from pronounce.text import read_script

if TYPE_CHECKING:
    from pronounce import Attempt, Coach

GAP = np.zeros(SAMPLE_RATE // 3, np.float32)
LOUDEST = 0.7
MOST_GAIN = 10
SOUND_CHECK_SECONDS = 3


class Studio:
    def __init__(
        self, config: Config, sound: SoundCard | None = None, coach: "Coach | None" = None
    ) -> None:
        self.config = config
        self.sound = sound or SoundCard()
        self.progress: Progress = quiet
        self._coach = coach
        self._loading = threading.Lock()
        self._model = lru_cache(8)(self._score_model)
        self._latest: tuple[Take, Attempt] | None = None

    @property
    def coach(self) -> "Coach":
        """Loaded on first use, and tried again on the next if that failed."""
        with self._loading:
            if self._coach is None:
                from pronounce import Coach

                self._coach = Coach(config=self.config, progress=self.progress)
            return self._coach

    def expected(self, sentence: Sentence) -> list[WordResult]:
        """The words as the model says them, with nothing measured."""
        words = read_script(sentence.text, sentence.phones).words
        return [unmeasured_word(word.text, word.pronunciations[0], "ok") for word in words]

    def model_audio(self, sentence: Sentence) -> Samples:
        if sentence.reference:
            return read_audio(sentence.reference)
        return self.coach.speak(sentence.text, sentence.phones, self.config.voice)

    def model(self, sentence: Sentence) -> Recording:
        """The model with its word times. Making it readies everything that a take will need."""
        return self._model(sentence, self.config.voice)

    def _score_model(self, sentence: Sentence, voice: str) -> Recording:
        self.coach.prepare(sentence.text, sentence.phones, sentence.reference)
        samples = self.model_audio(sentence)
        return Recording(samples, self.coach.judge(self._attempt(sentence, samples)))

    def check_microphone(self) -> None:
        self.sound.find("input", self.config.microphone)

    def unplugged(self) -> list[str]:
        """The chosen devices that the system's defaults are standing in for."""
        chosen: dict[Kind, str | None] = {
            "input": self.config.microphone,
            "output": self.config.speakers,
        }
        try:
            return [n for kind, n in chosen.items() if n and self.sound.find(kind, n).name != n]
        except SetupError:
            return []  # nothing stands in, and using the device says so

    def play(self, clips: list[Samples], controls: Controls, speed: float = 1) -> None:
        """One clip after another, equally loud."""
        parts = [part for clip in clips for part in (GAP, stretch(_levelled(clip), speed))]
        if controls.stopped.is_set():
            return
        with self.sound.playing(np.concatenate(parts[1:]), self.config.speakers) as playback:
            controls.phase = "playing"
            while not playback.finished and not controls.stopped.wait(0.02):
                pass

    def play_files(self, paths: list[Path], controls: Controls) -> None:
        self.play([read_audio(path) for path in paths], controls)

    def chime(self, controls: Controls) -> None:
        seconds = np.arange(SAMPLE_RATE // 2, dtype=np.float32) / SAMPLE_RATE
        notes = [np.sin(2 * np.pi * hertz * seconds) * np.exp(-9 * seconds) for hertz in (523, 784)]
        self.play([0.03 * np.concatenate(notes)], controls)

    def sample_microphone(
        self, controls: Controls, seconds: float = SOUND_CHECK_SECONDS
    ) -> Samples:
        tape = Tape()
        with self.sound.listening(self.config.microphone) as blocks:
            while tape.seconds < seconds and not controls.stopped.is_set():
                tape.add(next(blocks))
                controls.phase, controls.level = "recording", tape.level
        if tape.seconds >= seconds and not tape.samples.any():
            raise only_zeros()
        return tape.samples

    def record(self, sentence: Sentence, controls: Controls) -> Take | None:
        with self.listening(sentence) as blocks:
            take = recorder.record(blocks, lambda heard: self._judge(sentence, heard), controls)
        return take.result() if take else None

    def shadow(self, sentence: Sentence, controls: Controls) -> Take | None:
        """Record while the model plays."""
        model, speed = self.model(sentence), self.config.speed
        played = stretch(_levelled(model.samples), speed)
        scorers = tuple(dict.fromkeys((*self.coach.scorers, SHADOWING_SCORER)))
        model_finished = threading.Event()

        def judge(heard: Samples) -> Take:
            if shadowing.hears_model(heard, played):
                raise InputError(
                    "The microphone heard the model, so this take was not scored. "
                    "Shadowing needs headphones."
                )
            take = self._judge(sentence, heard, scorers)
            take.lag = shadowing.lag(take.result, model.result, playback.began - tape_began, speed)
            return take

        def watching(blocks: Iterator[Samples], playback: Playback) -> Iterator[Samples]:
            for block in blocks:
                if playback.finished:
                    model_finished.set()
                yield block

        with ExitStack() as streams:
            blocks = streams.enter_context(self.listening(sentence))
            first = next(blocks)
            tape_began = time.monotonic() - len(first) / SAMPLE_RATE
            playback = streams.enter_context(self.sound.playing(played, self.config.speakers))
            heard = watching(chain([first], blocks), playback)
            take = recorder.record(heard, judge, controls, model_finished)
        return take.result() if take else None

    def listening(self, sentence: Sentence) -> AbstractContextManager[Iterator[Samples]]:
        return self.sound.listening(self.config.microphone)

    def leaders(self) -> list[str]:
        """The scorers that can be put in the lead: those in use, then any other that loads."""
        from pronounce.scoring.registry import installed_scorers

        working = [scorer.name for scorer in installed_scorers() if scorer.problem is None]
        return list(dict.fromkeys((*self.coach.scorers, *working)))

    def rejudge(self, take: Take, leader: str) -> Result:
        latest = self._latest
        if not latest or latest[0] is not take:
            latest = self._latest = take, self._attempt(take.sentence, take.recording.samples)
        return self.coach.judge(latest[1], tuple(dict.fromkeys((leader, *self.coach.scorers))))

    def _judge(
        self, sentence: Sentence, heard: Samples, scorers: tuple[str, ...] | None = None
    ) -> Take:
        attempt = self._attempt(sentence, heard)
        take = Take(sentence, Recording(heard, self.coach.judge(attempt, scorers)))
        self._latest = take, attempt
        return take

    def _attempt(self, sentence: Sentence, samples: Samples) -> "Attempt":
        return self.coach.attempt(
            samples, sentence.text, phones=sentence.phones, reference=sentence.reference
        )


def _levelled(samples: Samples) -> Samples:
    return samples * (LOUDEST / max(float(np.abs(samples).max(initial=0)), LOUDEST / MOST_GAIN))
