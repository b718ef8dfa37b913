"""The sound in a report: MP3, which every browser plays, written into the page."""

import base64
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pronounce.audio.files import encode_audio, read_audio
from pronounce.errors import InputError
from pronounce.parallel import in_order
from pronounce.scoring.request import Request

if TYPE_CHECKING:
    from pronounce import Coach

_LONG_SECONDS = 2 * 3600
"""With more sound than this, the bit rate is lowered by a quarter."""


class Source(NamedTuple):
    """A recording, or else a text for the model voice to say."""

    file: Path | None = None
    text: str = ""
    phones: str | None = None


def own_source(request: Request) -> Source:
    return Source(Path(str(request.audio)))


def model_source(request: Request) -> Source:
    if request.reference is not None:
        return Source(Path(str(request.reference)))
    return Source(text=request.text or "", phones=request.phones)


def clips(sources: Iterable[Source], coach: "Coach", total_seconds: float) -> Iterator[str | None]:
    """A data URL for each, or None for a file that has gone since it was scored."""
    bit_rate = 24_000 if total_seconds > _LONG_SECONDS else 40_000

    def clip(source: Source) -> str | None:
        if source.file and not source.file.is_file():  # a pipe cannot be read twice
            return None
        try:
            samples = (
                read_audio(source.file) if source.file else coach.speak(source.text, source.phones)
            )
        except InputError:
            return None
        mp3 = io.BytesIO()
        encode_audio(mp3, samples, "mp3", bit_rate)
        return f"data:audio/mpeg;base64,{base64.b64encode(mp3.getvalue()).decode()}"

    return in_order(clip, sources)
