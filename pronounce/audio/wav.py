"""The one thing about a WAV that FFmpeg does not tell: whether its length is the declared one."""

import io
import re
import struct
from typing import BinaryIO, NamedTuple

_UNKNOWN = 0x7FFF0000
"""Programs that write to a pipe declare this many bytes or more."""
_TAG = re.compile(rb"\0?(ID3|TAG|APETAGEX)")
_CHUNK = re.compile(rb"\0??(?!RIFF)[A-Za-z_][ -~]{3}(.{4})", re.DOTALL)
_MOST_CHUNKS = 100


class Extent(NamedTuple):
    share: float = 1
    """How much of the declared sound the file holds."""
    runs_on: bool = False
    """Samples follow the declared end: the recorder stopped before it updated the header."""


def wav_extent(file: BinaryIO) -> Extent:
    """Of a WAV, RF64 or Wave64 that starts here. Any other file is as it seems."""
    start = file.tell()
    try:
        head, end = file.read(40), file.seek(0, io.SEEK_END)
        if head.startswith(b"riff"):  # Wave64
            (whole,) = struct.unpack_from("<Q", head, 16)
            return Extent((end - start) / whole if 0 < whole < _UNKNOWN else 1)
        if not head.startswith((b"RIFF", b"RF64")) or head[8:12] != b"WAVE":
            return Extent()
        file.seek(start + 12)
        whole, declared = struct.unpack_from("<I", head, 4)[0], _seek_samples(file)
        if head.startswith(b"RF64"):
            whole, declared = struct.unpack_from("<QQ", head, 20)
        held = end - file.tell()
        if not 0 < declared < _UNKNOWN:
            return Extent()
        if held < declared:
            # Either size may be wrong, so a file that is as long as the other says is whole.
            return Extent(1 if whole + 8 == end - start else held / declared)
        file.seek(declared, io.SEEK_CUR)
        return Extent(runs_on=_are_samples(file.read(9), held - declared))
    except struct.error:  # FFmpeg will name what is wrong
        return Extent()
    finally:
        file.seek(start)


def _seek_samples(file: BinaryIO) -> int:
    """Their declared size, or 0 if they are not found."""
    for _ in range(_MOST_CHUNKS):
        name, size = struct.unpack("<4sI", file.read(8))
        if name == b"data":
            return int(size)
        file.seek(size + size % 2, io.SEEK_CUR)
    return 0


def _are_samples(opening: bytes, length: int) -> bool:
    """As opposed to the titles and pictures that may follow the sound."""
    chunk = _CHUNK.match(opening)
    is_chunk = chunk is not None and int.from_bytes(chunk[1], "little") <= length
    return length > 8 and not is_chunk and not _TAG.match(opening)
