"""FFmpeg's part in reading audio: from a file's bytes to arrays of channels by time."""

import io
import itertools
import re
from collections.abc import Generator, Iterable, Iterator
from typing import Any, BinaryIO

import av
import numpy as np
from av.audio.frame import format_dtypes
from av.audio.plane import AudioPlane
from av.container import InputContainer
from numpy.typing import NDArray

from pronounce.audio.formats import DEMUXERS, UnusableAudioError
from pronounce.audio.samples import BLOCK_VALUES
from pronounce.audio.wav import Extent, wav_extent

_OPTIONS = {
    "format_whitelist": ",".join(DEMUXERS),
    "protocol_whitelist": "none",
    # Searching a WAV's samples for a hidden codec takes five times as long as decoding them.
    "max_probe_packets": "1",
}
# Before release 19, PyAV refuses a file whose title is not UTF-8 unless told otherwise.
_LENIENCY: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.partition(".")[0]) < 19 else {}
)
_HELD_BYTES = 2**28
"""The most of a pipe that is held in memory, for formats that cannot be read as they come."""
_WHOLE = 0.9
"""A file with less than this share of the length that it declares was cut short."""
_DAMAGE_SECONDS = 0.5
"""If more than this cannot be decoded, the speaker would be blamed for a missing word."""
_MP3_SEAM = re.compile(
    rb"ID3[\2-\4]\0.(?P<size>[\0-\x7f]{4})|(Xing|Info)\0\0\0|APETAGEX", re.DOTALL
)
"""What starts a second MP3, or follows the end of the first."""


class _Pipe:
    """Carries Ctrl-C out of a waiting read, where PyAV would print it and go on."""

    class InterruptError(Exception):
        pass

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._interrupted = file, False

    def read(self, size: int) -> bytes:
        try:
            return b"" if self._interrupted else self._file.read(size)
        except KeyboardInterrupt:
            self._interrupted = True
            raise self.InterruptError from None


def decode(file: BinaryIO) -> Generator[tuple[int, NDArray[Any]], None, None]:
    """The first audio track a block at a time, each with its sample rate."""
    try:
        with open_container(file) as container:
            if not container.streams.audio:
                raise UnusableAudioError("has no audio track")
            yield from _Track(container).blocks()
    except _Pipe.InterruptError:
        raise KeyboardInterrupt from None


def open_container(file: BinaryIO) -> InputContainer:
    if file.seekable():
        head = file.read(8)
        file.seek(-len(head), io.SEEK_CUR)
    else:
        file, head = _from_pipe(file)
    if not head:
        raise UnusableAudioError("is empty")
    extent = wav_extent(file) if file.seekable() else Extent()
    if extent.share < _WHOLE:
        raise UnusableAudioError(f"is cut short: it holds {extent.share:.0%} of its length")
    options = _OPTIONS | {"ignore_length": "1"} if extent.runs_on else _OPTIONS
    source: Any = file if file.seekable() else _Pipe(file)
    try:
        container: InputContainer = av.open(source, "r", container_options=options, **_LENIENCY)
    except (av.FFmpegError, OSError) as error:
        raise UnusableAudioError("is not audio in a known format, or is cut short") from error
    return container


def _from_pipe(pipe: BinaryIO) -> tuple[BinaryIO, bytes]:
    """With its first bytes, and held whole if it has an index or a length to check at its end."""
    file = io.BufferedReader(pipe) if not isinstance(pipe, io.BufferedReader) else pipe  # type: ignore[type-var]
    head = file.peek(8)
    is_sized_wav = (
        head.startswith(b"RIFF") and 44 < int.from_bytes(head[4:8], "little") < _HELD_BYTES
    )
    if not (is_sized_wav or head.startswith((b"RF64", b"caff")) or head[4:8] == b"ftyp"):
        return file, head
    held = io.BytesIO()
    while piece := file.read(2**20):
        held.write(piece)
        if held.tell() > _HELD_BYTES:
            raise UnusableAudioError("is too large for a pipe; give the file's name instead")
    held.seek(0)
    return held, head


class _Track:
    """Goes on past a damaged packet, as a player does, and says at the end if too much is lost."""

    def __init__(self, container: InputContainer) -> None:
        self._container, self._stream = container, container.streams.audio[0]
        self._declared = _declared_seconds(container)
        self._damaged: list[float] = []

    def blocks(self) -> Iterator[tuple[int, NDArray[Any]]]:
        seconds = 0.0
        # Joined MP3s and streamed WebM can change form part of the way through.
        runs = itertools.groupby(
            self._frames(),
            lambda frame: (frame.sample_rate, frame.layout.nb_channels, frame.format.name),
        )
        try:
            for (rate, channels, _), frames in runs:
                for block in _blocks(frames, channels):
                    yield rate, block
                    seconds += block.shape[1] / rate
        except (av.FFmpegError, OSError) as error:
            raise UnusableAudioError("is damaged or cut short") from error
        lost = max(sum(self._damaged), self._declared - seconds)
        if self._damaged and (not seconds or lost > _DAMAGE_SECONDS):
            raise UnusableAudioError(f"is damaged or cut short: only {seconds:.1f} s can be read")
        if seconds + 0.25 < _WHOLE * self._declared:
            raise UnusableAudioError(
                f"is cut short: it holds {seconds:.1f} s of {self._declared:.1f} s"
            )

    def _frames(self) -> Iterator[av.AudioFrame]:
        packets: Iterator[Any] = self._container.demux(self._stream)
        if self._container.format.name == "mp3":
            packets = self._without_seams(packets)
        for packet in packets:
            try:
                yield from packet.decode()
            except av.FFmpegError:
                self._damaged.append(float((packet.duration or 0) * (packet.time_base or 0)))

    def _without_seams(self, packets: Iterable[Any]) -> Iterator[Any]:
        """Of joined MP3s, FFmpeg guesses the length, and takes a title or a picture for sound."""
        seam_end = 0
        for packet in packets:
            if packet.size and (seam := _MP3_SEAM.search(bytes(packet))):
                digits = reversed(seam["size"] or b"")
                size = sum(digit << 7 * place for place, digit in enumerate(digits))
                seam_end, self._declared = max(seam_end, packet.pos + seam.end() + size), 0
            if not packet.size or packet.pos >= seam_end:
                yield packet


def _declared_seconds(container: InputContainer) -> float:
    """The length in the header, or 0 where FFmpeg's figure may be only a guess."""
    stream = container.streams.audio[0]
    kind = container.format.name.partition(",")[0]
    if kind == "matroska" and len(container.streams) == 1:
        return ((container.duration or 0) - (container.start_time or 0)) / 1e6
    if kind == "caf":
        return float(stream.frames * (stream.time_base or 0))
    # An MP3 starts late only if it has the header that also counts its frames.
    if kind in ("aiff", "au", "flac", "mov", "nistsphere") or (kind == "mp3" and stream.start_time):
        return float((stream.duration or 0) * (stream.time_base or 0))
    return 0


def _blocks(frames: Iterable[av.AudioFrame], channels: int) -> Iterator[NDArray[Any]]:
    """Frames of one form, gathered inside FFmpeg, as an array for each would take longer."""
    gathered = av.AudioFifo()
    for frame in frames:
        frame.pts = None  # a gap in the times is no fault here
        gathered.write(frame)
        if gathered.samples * channels >= BLOCK_VALUES and (block := gathered.read()):
            yield _as_array(block, channels)
    if block := gathered.read():
        yield _as_array(block, channels)


def _as_array(frame: av.AudioFrame, channels: int) -> NDArray[Any]:
    """Not `to_ndarray`, which in older PyAV reads past the last of eight planes or more."""

    def plane(number: int, values: int) -> NDArray[Any]:
        buffer: Any = AudioPlane(frame, number)
        return np.frombuffer(buffer, format_dtypes[frame.format.name], values)

    if frame.format.is_planar:
        return np.stack([plane(number, frame.samples) for number in range(channels)])
    return plane(0, frame.samples * channels).reshape(-1, channels).T
