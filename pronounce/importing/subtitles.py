"""Finding a recording's subtitles: named by the user, beside the file, or inside it."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import av
import pysubs2

from pronounce.audio.decoding import open_container
from pronounce.errors import InputError
from pronounce.importing.lines import Cue, Line, is_english, lines_of
from pronounce.textfile import open_file, read_text

SUFFIXES = (".srt", ".vtt", ".ass", ".ssa")
# What may stand between the two names' common part and the suffix: .en, .en-US.sdh, .English
_LANGUAGE = r"(?:\.[a-z][\w-]+){0,2}"
_FIELDS_BEFORE_TEXT = 8


def find_lines(media: Path, subtitles: Path | None, check: Callable[[], None]) -> list[Line]:
    """The fullest English subtitles, or none. `check` is called often, and may raise to stop."""
    if subtitles:
        return _english(subtitles)
    found, refusal = [], None
    for file in _beside(media):
        try:
            found.append(_english(file))
        except InputError as error:
            refusal = refusal or error
    found = found or [*filter(is_english, map(lines_of, _inside(media, check)))]
    if refusal and not found:
        raise InputError(f"{refusal}. To import without subtitles, move that file away")
    return max(found, key=len, default=[])


def read_cues(path: Path) -> list[Cue]:
    text = read_text(path)
    try:
        subtitles = pysubs2.SSAFile.from_string(text)
    except Exception as error:  # its parsers pass on whatever a bad field raises
        raise InputError(f"{path} is not subtitles in SRT, VTT or ASS") from error
    # In VTT an empty line ends the cue, but pysubs2 runs on into notes and the next cue's name.
    end = "\n\n" if subtitles.format == "vtt" else "\0"
    return [
        Cue(event.start / 1000, event.end / 1000, event.plaintext.partition(end)[0])
        for event in subtitles
        if event.is_text
    ]


def _english(path: Path) -> list[Line]:
    if not (lines := lines_of(read_cues(path))):
        raise InputError(f"{path} has no spoken lines in it")
    if not is_english(lines):
        raise InputError(f"{path} is not in English")
    return lines


def _beside(media: Path) -> list[Path]:
    stem = re.compile(re.escape(media.stem) + f"(?:{re.escape(media.suffix)})?{_LANGUAGE}", re.I)
    return [
        file
        for file in sorted(media.parent.iterdir())
        if file.suffix.lower() in SUFFIXES and stem.fullmatch(file.stem)
    ]


def _inside(media: Path, check: Callable[[], None]) -> list[list[Cue]]:
    """Each track that is text. A DVD's or a Blu-ray's are pictures."""
    tracks: dict[int, list[Cue]] = defaultdict(list)
    with open_file(media) as file, open_container(file) as container:
        if not container.streams.subtitles:
            return []
        # With the sound's packets too, so that `check` is reached where no one speaks.
        packets: Any = container.demux(*container.streams.subtitles, container.streams.audio[0])
        try:
            for packet in packets:
                check()
                stream = packet.stream
                if stream.type == "subtitle" and stream.codec_context and packet.pts is not None:
                    tracks[stream.index] += _cues(packet)
        except av.FFmpegError as error:
            raise InputError(f"{media} is damaged or cut short") from error
    return [*tracks.values()]


def _cues(packet: Any) -> list[Cue]:
    start, length = (float((t or 0) * packet.time_base) for t in (packet.pts, packet.duration))
    # FFmpeg gives every kind of text as a line of ASS.
    rows = (part.ass.decode(errors="replace") for part in packet.decode() if part.type == b"ass")
    events = (pysubs2.SSAEvent(text=row.split(",", _FIELDS_BEFORE_TEXT)[-1]) for row in rows)
    return [Cue(start, start + length, event.plaintext) for event in events if event.is_text]
