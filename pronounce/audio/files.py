"""The door through which all recorded audio enters, whatever its format."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from pronounce.audio.formats import UnusableAudioError
from pronounce.audio.samples import BLOCK_VALUES, MAX_SECONDS, SAMPLE_RATE, Samples
from pronounce.errors import InputError
from pronounce.textfile import open_file


def read_audio(source: str | Path | BinaryIO) -> Samples:
    """A local file or a binary stream, decoded."""
    if isinstance(source, str | Path):
        with open_file(source) as file:
            return read_audio(file)
    try:
        with closing(stream_audio(source)) as pieces:
            return _join(pieces)
    except UnusableAudioError as error:
        raise InputError(f"{getattr(source, 'name', 'the audio')} {error}") from error


def stream_audio(file: BinaryIO) -> Generator[Samples, None, None]:
    """A piece at a time, however long it is."""
    from pronounce.audio.decoding import decode

    with closing(decode(file)) as decoded:
        for rate, run in groupby(decoded, lambda pair: pair[0]):
            yield from _convert((block for _, block in run), rate)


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
            raise UnusableAudioError("is empty")
        step = max(1, BLOCK_VALUES // len(channels))
        blocks = (channels[:, at : at + step] for at in range(0, channels.shape[1], step))
        return _join(_convert(blocks, sample_rate))
    except UnusableAudioError as error:
        raise InputError(f"the audio {error}") from error


def write_audio(path: Path, samples: Samples) -> None:
    """Save as 16-bit FLAC or WAV, by the suffix."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("flac", "wav"):
        raise InputError(f"cannot write {path}: the name must end in .flac or .wav")
    with path.open("wb") as file:
        encode_audio(file, samples, kind)


def encode_audio(file: BinaryIO, samples: Samples, kind: str, bit_rate: int = 0) -> None:
    """As `flac`, `wav` or `mp3`. Only the last has a bit rate."""
    import av

    pcm = np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16)
    with av.open(file, "w", format=kind) as container:
        codec = {"flac": "flac", "wav": "pcm_s16le", "mp3": "libmp3lame"}[kind]
        options = {"b": str(bit_rate)} if bit_rate else {}
        stream = container.add_stream(codec, SAMPLE_RATE, options, layout="mono")
        assert isinstance(stream, av.AudioStream)
        if len(pcm):
            frame = av.AudioFrame.from_ndarray(pcm[None], format="s16", layout="mono")
            frame.sample_rate = SAMPLE_RATE
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


def _convert(blocks: Iterable[NDArray[Any]], rate: int) -> Iterator[Samples]:
    if not 1_000 <= rate <= 768_000:
        raise UnusableAudioError(f"has an impossible sample rate, {rate} Hz")
    mixed = (_mix(_as_floats(block)) for block in blocks)
    if rate == SAMPLE_RATE:
        yield from mixed
        return
    import soxr

    resampler = soxr.ResampleStream(rate, SAMPLE_RATE, num_channels=1)
    yield from map(resampler.resample_chunk, mixed)
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _as_floats(block: NDArray[Any]) -> Samples:
    # 64-bit integers come from Python lists, on a scale that only their peak can tell.
    if block.dtype.kind == "f" or block.itemsize == 8:
        if not float(np.abs(block).max()) < 1e20:
            raise UnusableAudioError("holds samples that are not numbers (NaN or infinity)")
        return block.astype(np.float32, copy=False)
    full_scale = 2 ** (8 * block.itemsize - 1)
    floats: Samples = np.divide(block, full_scale, dtype=np.float32, order="C")
    return floats - np.float32(1) if block.dtype.kind == "u" else floats


def _mix(channels: Samples) -> Samples:
    """The mean of the channels that carry sound, with any inverted one turned over."""
    if len(channels) == 1:
        return np.ascontiguousarray(channels[0])
    # Every seventh sample tells as much about the wiring, and is a seventh of the work.
    centred = channels[:, ::7].astype(np.float64, order="C")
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
            raise UnusableAudioError(f"is over {MAX_SECONDS // 60} minutes long; split it")
    if not length:
        raise UnusableAudioError("is empty: it has a header but no samples")
    samples = np.concatenate(held)
    peak = max(samples.max(), -samples.min())
    if peak > 4:  # not a clipped take, which overshoots a little, but floats on another scale
        samples /= 2 * peak
    return samples
