"""The door through which all recorded audio enters, whatever its format."""

import io
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import soxr
from numpy.typing import NDArray

from pronounce.audio.formats import DEMUXERS
from pronounce.audio.samples import MAX_SECONDS, SAMPLE_RATE, Samples
from pronounce.errors import InputError
from pronounce.textfile import open_file

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

_OPEN_OPTIONS = {
    "format_whitelist": ",".join(DEMUXERS),
    "protocol_whitelist": "none",
    # Searching a WAV's samples for a hidden codec takes five times as long as decoding them.
    "max_probe_packets": "1",
}
_BLOCK_VALUES = 2**21
"""Channels are mixed this many values at a time, so memory does not grow with their number."""
_PIPED_MP4_BYTES = 2**28
_WAV_LENGTH_UNKNOWN = 0x7FFF0000
"""Programs that write WAV to a pipe declare this many bytes or more."""
_WHOLE = 0.9
"""A file with less than this share of the length that it declares was cut short."""


class _UnusableError(Exception):
    """Why audio cannot be used, worded to follow its name."""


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


def read_audio(source: str | Path | BinaryIO) -> Samples:
    """A local file or a binary stream, decoded."""
    if isinstance(source, str | Path):
        with open_file(source) as file:
            return read_audio(file)
    try:
        return _decode(source)
    except _Pipe.InterruptError:
        raise KeyboardInterrupt from None
    except _UnusableError as error:
        raise InputError(f"{getattr(source, 'name', 'the audio')} {error}") from error


def as_samples(array: NDArray[Any], sample_rate: int) -> Samples:
    """Integer or float audio, with its channels (if several) along the shorter axis."""
    array = np.asarray(array)
    if array.dtype.kind not in "iuf" or array.ndim not in (1, 2):
        raise InputError(
            f"audio must be numbers in one or two dimensions, not {array.dtype} in {array.ndim}"
        )
    channels = np.atleast_2d(array if array.shape[0] <= array.shape[-1] else array.T)
    try:
        if array.size == 0:
            raise _UnusableError("is empty")
        step = max(1, _BLOCK_VALUES // len(channels))
        blocks = (channels[:, at : at + step] for at in range(0, channels.shape[1], step))
        return _join(_convert(blocks, sample_rate))
    except _UnusableError as error:
        raise InputError(f"the audio {error}") from error


def write_audio(path: Path, samples: Samples) -> None:
    """Save as 16-bit FLAC or WAV, by the suffix."""
    import av

    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("flac", "wav"):
        raise InputError(f"cannot write {path}: the name must end in .flac or .wav")
    pcm = np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16)
    with path.open("wb") as file, av.open(file, "w", format=kind) as container:
        codec = "flac" if kind == "flac" else "pcm_s16le"
        stream = container.add_stream(codec, rate=SAMPLE_RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        if len(pcm):
            frame = av.AudioFrame.from_ndarray(pcm[None], format="s16", layout="mono")
            frame.sample_rate = SAMPLE_RATE
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


def _decode(file: BinaryIO) -> Samples:
    import av

    ready = _ready_to_decode(file)
    try:
        container = av.open(ready, "r", container_options=_OPEN_OPTIONS)
    except (av.FFmpegError, OSError) as error:
        raise _UnusableError("is not audio in a known format, or is cut short") from error
    with container:
        if not container.streams.audio:
            raise _UnusableError("has no audio track")
        stream = container.streams.audio[0]
        # Joined MP3s and streamed WebM can change form part of the way through.
        runs = itertools.groupby(
            container.decode(stream),
            lambda frame: (frame.sample_rate, frame.layout.nb_channels, frame.format.name),
        )
        try:
            samples = _join(
                piece for (rate, *_), frames in runs for piece in _convert(_blocks(frames), rate)
            )
        except (av.FFmpegError, OSError) as error:
            raise _UnusableError("is damaged or cut short") from error
        seconds, declared = len(samples) / SAMPLE_RATE, _declared_seconds(container)
    if seconds + 0.25 < _WHOLE * declared:
        raise _UnusableError(f"is cut short: it holds {seconds:.1f} s of {declared:.1f} s")
    return samples


def _ready_to_decode(file: BinaryIO) -> Any:
    """Catch what FFmpeg would take badly: an empty file, half a WAV, an M4A in a pipe."""
    if file.seekable():
        start = file.tell()
        head, size = file.read(8), file.seek(0, io.SEEK_END) - start
        file.seek(start)
        declared = int.from_bytes(head[4:], "little") if head.startswith(b"RIFF") else 0
        if size < _WHOLE * declared and declared < _WAV_LENGTH_UNKNOWN:
            raise _UnusableError(f"is cut short: it holds {size:,} bytes of {declared + 8:,}")
    else:
        if not isinstance(file, io.BufferedReader):
            file = io.BufferedReader(file)  # type: ignore[type-var]
        head = file.peek(8)
        if head[4:8] == b"ftyp":  # its index may come last
            return io.BytesIO(file.read(_PIPED_MP4_BYTES))
    if not head:
        raise _UnusableError("is empty")
    return file if file.seekable() else _Pipe(file)


def _declared_seconds(container: "InputContainer") -> float:
    """The length in the header, or 0 where FFmpeg's figure may be only a guess."""
    stream = container.streams.audio[0]
    kind = container.format.name.partition(",")[0]
    if kind == "matroska" and len(container.streams) == 1:
        return ((container.duration or 0) - (container.start_time or 0)) / 1e6
    # An MP3 starts late only if it has the header that also counts its frames.
    if kind in ("flac", "aiff", "mov") or (kind == "mp3" and stream.start_time):
        return float((stream.duration or 0) * (stream.time_base or 0))
    return 0


def _blocks(frames: Iterable["AudioFrame"]) -> Iterator[NDArray[Any]]:
    """Frames of one form, gathered into arrays of channels by time."""
    held: list[NDArray[Any]] = []
    values = 0
    for frame in frames:
        array = frame.to_ndarray()
        if not frame.format.is_planar:
            array = array.reshape(-1, frame.layout.nb_channels).T
        held.append(array)
        values += array.size
        if values >= _BLOCK_VALUES:
            yield np.concatenate(held, axis=1)
            held, values = [], 0
    if values:
        yield np.concatenate(held, axis=1)


def _convert(blocks: Iterable[NDArray[Any]], rate: int) -> Iterator[Samples]:
    if not 1_000 <= rate <= 768_000:
        raise _UnusableError(f"has an impossible sample rate, {rate} Hz")
    mixed = (_mix(_as_floats(block)) for block in blocks)
    if rate == SAMPLE_RATE:
        yield from mixed
        return
    resampler = soxr.ResampleStream(rate, SAMPLE_RATE, num_channels=1)
    yield from map(resampler.resample_chunk, mixed)
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _as_floats(block: NDArray[Any]) -> Samples:
    # 64-bit integers come from Python lists, on a scale that only their peak can tell.
    if block.dtype.kind == "f" or block.itemsize == 8:
        if not float(np.abs(block).max()) < 1e20:
            raise _UnusableError("holds samples that are not numbers (NaN or infinity)")
        return block.astype(np.float32, copy=False)
    full_scale = 2 ** (8 * block.itemsize - 1)
    floats: Samples = block.astype(np.float32) / np.float32(full_scale)
    return floats - np.float32(1) if block.dtype.kind == "u" else floats


def _mix(channels: Samples) -> Samples:
    """The mean of the channels that carry sound, with any inverted one turned over."""
    if len(channels) == 1:
        return np.ascontiguousarray(channels[0])
    centred = channels.astype(np.float64, order="C")
    centred -= centred.mean(axis=1, keepdims=True)
    power = np.einsum("ct,ct->c", centred, centred)
    is_live = power >= power.max() / 100
    agreement = centred @ centred[is_live.argmax()]
    weights = np.where(agreement < 0, -1, 1) * is_live / is_live.sum()
    mono: Samples = weights.astype(np.float32) @ channels
    return mono


def _join(pieces: Iterable[Samples]) -> Samples:
    """Stops as soon as the limit is passed: no header is trusted for the length."""
    held, length = [], 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if length > (MAX_SECONDS + 0.1) * SAMPLE_RATE:  # lossy encoders pad the end
            raise _UnusableError(f"is over {MAX_SECONDS // 60} minutes long; split it")
    if not length:
        raise _UnusableError("is empty: it has a header but no samples")
    samples = np.concatenate(held)
    peak = max(samples.max(), -samples.min())
    if peak > 4:  # not a clipped take, which overshoots a little, but floats on another scale
        samples /= 2 * peak
    return samples
