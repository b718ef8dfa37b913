"""Record and play through PortAudio, at whatever rate each device prefers."""

import queue
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import soxr

from pronounce.audio import devices
from pronounce.audio.devices import NOUNS, Device, Kind
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.errors import SetupError

# Enough buffer to ride out a busy moment in Python, since takes are scored while they are recorded.
LATENCY_SECONDS = 0.15
# An unplugged device often raises nothing: it only stops calling back.
STALL_SECONDS = 4.0


@dataclass
class Playback:
    began: float
    """When, by `time.monotonic`, the first sample reached the listener."""
    deadline: float
    drained: threading.Event

    @property
    def finished(self) -> bool:
        return self.drained.is_set() or time.monotonic() > self.deadline


class SoundCard:
    """The machine's microphones and speakers. A name of None is the system's default."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._open_streams = 0

    def names(self, kind: Kind) -> list[str]:
        with self._lock:
            self._rescan()
            return list(dict.fromkeys(device.name for device in devices.devices(kind)))

    def find(self, kind: Kind, name: str | None) -> Device:
        """The device that would be used now."""
        with self._lock:
            listed = [device.name for device in devices.devices(kind)]
            if not listed or (name and name not in listed):
                self._rescan()
            return devices.choose(kind, name)

    @contextmanager
    def listening(self, name: str | None) -> Iterator[Iterator[Samples]]:
        """Blocks of sound as they are heard, without end."""
        heard: queue.SimpleQueue[Samples] = queue.SimpleQueue()

        def keep(block: Samples, *_: object) -> None:
            heard.put(block[:, 0].copy())

        def blocks(rate: float) -> Iterator[Samples]:
            resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
            while True:
                try:
                    yield resampler.resample_chunk(heard.get(timeout=STALL_SECONDS))
                except queue.Empty:
                    raise SetupError(
                        "The microphone stopped. Plug it in again, or choose another in the set-up."
                    ) from None

        with self._stream("input", name, callback=keep) as stream:
            stream.start()
            yield blocks(stream.samplerate)

    @contextmanager
    def playing(self, samples: Samples, name: str | None) -> Iterator[Playback]:
        """Play in the background, until the sound or the `with` block ends."""
        drained = threading.Event()
        # Some sound systems drop what is still buffered when a stream ends.
        remaining = np.pad(samples, (0, round(LATENCY_SECONDS * SAMPLE_RATE)))

        def fill(block: Samples, frames: int, *_: object) -> None:
            nonlocal remaining
            if not len(remaining):
                block.fill(0)
                raise devices.portaudio().CallbackStop
            now, remaining = remaining[:frames], remaining[frames:]
            block[:, 0] = np.pad(now, (0, frames - len(now)))

        with self._stream("output", name, callback=fill, finished_callback=drained.set) as stream:
            remaining = soxr.resample(remaining, SAMPLE_RATE, stream.samplerate)
            stream.start()
            began = time.monotonic() + stream.latency
            yield Playback(began, began + len(samples) / SAMPLE_RATE + STALL_SECONDS, drained)

    @contextmanager
    def _stream(self, kind: Kind, name: str | None, **callbacks: Any) -> Iterator[Any]:
        library = devices.portaudio()
        stream_type = library.InputStream if kind == "input" else library.OutputStream

        def open_stream() -> Any:
            device = self.find(kind, name)
            return stream_type(
                device.rate, device=device.index, channels=1, latency=LATENCY_SECONDS, **callbacks
            )

        try:
            with self._lock:
                try:
                    stream = open_stream()
                except library.PortAudioError:
                    self._rescan()  # it may have been unplugged since the list was made
                    stream = open_stream()
                self._open_streams += 1
            try:
                yield stream
            finally:
                with self._lock:
                    stream.close()
                    self._open_streams -= 1
        except library.PortAudioError as error:
            raise SetupError(
                f"The {NOUNS[kind]} could not be opened ({error.args[0]}). "
                "Close other programs that use sound, or choose another in the set-up."
            ) from error

    def _rescan(self) -> None:
        if not self._open_streams:
            devices.rescan()
