"""A long recording's sound, read from start to end with only a little of it in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from pronounce.audio.decoding import open_container
from pronounce.audio.files import stream_audio
from pronounce.audio.formats import UnusableAudioError
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.errors import InputError
from pronounce.textfile import open_file

MAX_HOURS = 3
_MOST_SECONDS = MAX_HOURS * 3600 + 60
_TOO_LONG = f"is over {MAX_HOURS} hours long; split it"


def declared_seconds(media: Path) -> float:
    """Its length, or 0 if it does not say. This refuses all that can be refused at a glance."""
    if "://" in str(media) or str(media).startswith(("http:", "https:")):
        raise InputError("only a file on this computer can be imported: download it first")
    if media.exists() and not (media.is_file() or media.is_dir()):
        raise InputError(f"{media} is a pipe or a device: give a file")
    with _named(media), open_file(media) as file, open_container(file) as container:
        if not container.streams.audio:
            raise UnusableAudioError("has no sound")
        seconds = (container.duration or 0) / 1e6
        if seconds > _MOST_SECONDS:
            raise UnusableAudioError(_TOO_LONG)
        return seconds


def pieces_of(media: Path) -> Iterator[Samples]:
    length = 0
    with _named(media), open_file(media) as file:
        for piece in stream_audio(file):
            length += len(piece)
            if length > _MOST_SECONDS * SAMPLE_RATE:
                raise UnusableAudioError(_TOO_LONG)
            yield piece


class Soundtrack:
    def __init__(self, pieces: Iterator[Samples]) -> None:
        self._pieces = pieces
        self._held: Samples = np.zeros(0, np.float32)
        self._first = 0
        """The number of the first sample that is held."""

    def between(self, start: float, end: float) -> Samples:
        """Less at the recording's end. Whatever came before `start` is forgotten."""
        first, last = round(start * SAMPLE_RATE), round(end * SAMPLE_RATE)
        while True:
            passed = min(max(first - self._first, 0), len(self._held))
            self._held, self._first = self._held[passed:], self._first + passed
            wanted = last - self._first
            if len(self._held) >= wanted or (piece := next(self._pieces, None)) is None:
                return self._held[: max(wanted, 0)].copy()
            self._held = np.concatenate([self._held, piece])


@contextmanager
def _named(media: Path) -> Iterator[None]:
    try:
        yield
    except UnusableAudioError as error:
        raise InputError(f"{media} {error}") from error
