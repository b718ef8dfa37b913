"""Arrays that are slow to make, kept on disk. Losing or damaging them costs only time."""

import contextlib
import hashlib
import itertools
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import NDArray
from safetensors.numpy import load, save

from pronounce.files import write_whole

Arrays: TypeAlias = dict[str, NDArray[Any]]

MAX_BYTES = 500_000_000
WRITES_BETWEEN_PRUNING = 500


class Cache:
    def __init__(self, folder: Path, max_bytes: int = MAX_BYTES) -> None:
        self.folder, self.max_bytes = folder, max_bytes
        self._writes = itertools.count()

    def get(self, key: object, make: Callable[[], Arrays]) -> Arrays:
        """The arrays kept under the key, whose repr must name all that they depend on."""
        file = self.folder / hashlib.sha256(repr(key).encode()).hexdigest()[:32]
        with contextlib.suppress(OSError):
            stored = file.read_bytes()
            if stored[4:] and stored[:4] == _checksum(stored[4:]):
                file.touch()
                return load(stored[4:])
        arrays = make()
        with contextlib.suppress(OSError):
            content = save(arrays)
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(file, _checksum(content) + content)
            if next(self._writes) % WRITES_BETWEEN_PRUNING == 0 or len(content) > 1_000_000:
                self._prune()
        return arrays

    def _prune(self) -> None:
        """Delete what was used longest ago."""
        files = [(file.stat(), file) for file in self.folder.iterdir()]
        kept = 0
        for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime):
            kept += status.st_size
            if kept > self.max_bytes:
                file.unlink(missing_ok=True)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
