"""One row of a batch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from numpy.typing import NDArray

from pronounce.errors import InputError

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
    free: bool = False
    """Write down what was said, and score that. It takes no text, phones or reference."""

    def __post_init__(self) -> None:
        if self.free and not (self.text is self.phones is self.reference is None):
            raise InputError("free speech takes no text, phones or reference")
