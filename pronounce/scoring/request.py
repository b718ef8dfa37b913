"""One row of a batch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from numpy.typing import NDArray

Audio: TypeAlias = str | Path | BinaryIO | NDArray[Any]


@dataclass(frozen=True)
class Request:
    audio: Audio
    """A file, or an array at 16 kHz."""
    text: str | None = None
    phones: str | None = None
    reference: Audio | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Comes back in the result."""
