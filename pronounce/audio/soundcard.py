"""Record and play at whatever rate each device prefers. No call here waits for ever."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import numpy as np
import soxr

from pronounce.audio.devices import Device, Kind, Plugged, choose
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.audio.stream_process import LATENCY_SECONDS, StreamProcess
from pronounce.errors import SetupError

# An unplugged device often raises nothing: it only stops calling back.
STALL_SECONDS = 4.0
OPENING_SECONDS = 6.0
NO_ANSWER = "The sound system does not answer. Restart it, or choose another device in the set-up."
STOPPED = "The microphone stopped. Plug it in again, or choose another in the set-up."


@dataclass
class Playback:
    began: float
    """When, by `time.monotonic`, the first sample reached the listener."""
    finished: threading.Event
    problem: SetupError | None = None
    """Why it ended before the sound did."""


class SoundCard:
    """The machine's microphones and speakers. A name of None is the system's default.

    Every stream looks afresh at what is plugged in.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spare: StreamProcess | None = None
        self._last_seen: Plugged | SetupError | None = None

    def rescan(self) -> None:
        with suppress(SetupError), self._process():
            pass

    def names(self, kind: Kind) -> list[str]:
        return list(dict.fromkeys(device.name for device in self._plugged()[kind]))

    def find(self, kind: Kind, name: str | None) -> Device:
        """The device that would be used, going by the latest stream or `rescan`."""
        return choose(self._plugged(), kind, name)

    @contextmanager
    def listening(
        self, name: str | None, on_overflow: Callable[[], object] = lambda: None
    ) -> Iterator[Iterator[Samples]]:
        """Blocks of sound as they are heard, without end."""

        def blocks(rate: int) -> Iterator[Samples]:
            resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
            # What was lost before the first block was no part of the recording.
            block, _ = process.receive(STALL_SECONDS, STOPPED)
            while True:
                yield resampler.resample_chunk(np.frombuffer(block, np.float32).copy())
                block, overflowed = process.receive(STALL_SECONDS, STOPPED)
                if overflowed:
                    on_overflow()

        with self._process() as (process, plugged):
            device = choose(plugged, "input", name)
            process.send((device, None))
            process.receive(OPENING_SECONDS, NO_ANSWER)
            self._ready_spare()
            yield blocks(device.rate)

    @contextmanager
    def playing(self, samples: Samples, name: str | None) -> Iterator[Playback]:
        """Play in the background, until the sound or the `with` block ends."""

        def await_end() -> None:
            try:
                process.receive(len(samples) / SAMPLE_RATE + STALL_SECONDS, NO_ANSWER)
            except SetupError as error:
                playback.problem = error
            playback.finished.set()

        with self._process() as (process, plugged):
            device = choose(plugged, "output", name)
            # Some sound systems drop what is still buffered when a stream ends.
            padded = np.pad(samples, (0, round(LATENCY_SECONDS * SAMPLE_RATE))).astype(np.float32)
            process.send((device, soxr.resample(padded, SAMPLE_RATE, device.rate).tobytes()))
            latency = process.receive(OPENING_SECONDS, NO_ANSWER)
            playback = Playback(time.monotonic() + latency, threading.Event())
            threading.Thread(target=await_end, daemon=True).start()
            self._ready_spare()
            yield playback

    def _plugged(self) -> Plugged:
        if self._last_seen is None:
            self.rescan()
        seen = self._last_seen
        if not isinstance(seen, dict):
            raise SetupError(str(seen))
        return seen

    @contextmanager
    def _process(self) -> Iterator[tuple[StreamProcess, Plugged]]:
        with self._lock:
            process, self._spare = self._spare or StreamProcess(), None
        try:
            process.send("begin")
            try:
                plugged = self._last_seen = process.receive(OPENING_SECONDS, NO_ANSWER)
            except SetupError as error:
                self._last_seen = error
                raise
            yield process, plugged
        finally:
            process.kill()

    def _ready_spare(self) -> None:
        """So that the next stream does not wait for Python to start."""
        with self._lock:
            self._spare = self._spare or StreamProcess()
