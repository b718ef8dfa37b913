"""A result's alignment and flags as a Praat TextGrid, in Praat's long text format."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import TypeAlias

from pronounce.files import replacing
from pronounce.scoring.result import PhoneResult, Result

_Label: TypeAlias = tuple[float | None, float | None, str]

_TIERS = ("words", "syllables", "phones", "heard", "flags", "regions")


def to_textgrid(result: Result) -> str:
    syllables = [syllable for word in result.words for syllable in word.syllables]
    phones = [phone for syllable in syllables for phone in syllable.phones]
    tiers: dict[str, list[_Label]] = {
        "words": [(word.start, word.end, word.text) for word in result.words],
        "syllables": [(syllable.start, syllable.end, syllable.text) for syllable in syllables],
        "phones": [(phone.start, phone.end, phone.expected) for phone in phones],
        "heard": [(phone.start, phone.end, _heard(phone)) for phone in phones],
        "flags": [(s.start, s.end, s.tip or "flagged") for s in syllables if s.flagged],
        "regions": [(r.start, r.end, f"{r.difference:.2f}") for r in result.regions],
    }
    seconds = result.seconds or 0.001  # Praat refuses a grid of no length
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', ""]
    lines += ["xmin = 0", f"xmax = {seconds}", "tiers? <exists>", f"size = {len(tiers)}"]
    lines.append("item []:")
    for number, (name, labels) in enumerate(tiers.items(), 1):
        lines.append(f"    item [{number}]:")
        lines += [f"        {line}" for line in _tier(name, labels, seconds)]
    return "\n".join(lines) + "\n"


def write_textgrid(result: Result, path: Path) -> None:
    with replacing(path) as file:
        file.write(to_textgrid(result).encode(errors="replace"))


def is_textgrid(path: Path) -> bool:
    """One of ours that Praat has not saved since, as it would end each line with a space."""
    text = path.read_text(encoding="utf-8", errors="replace")
    return tuple(re.findall(r'^ {8}name = "(.*)"$', text, re.MULTILINE)) == _TIERS


def save_textgrid(result: Result, folder: Path) -> None:
    """Under `folder`, at the recording's own path.

    A different file already there may be another row's, or corrected by hand, so it is kept
    and the new one gets a number.
    """
    audio = PureWindowsPath(result.audio or "")  # which reads either kind of slash
    *parents, _ = (part for part in audio.parts if part not in (audio.anchor, ".."))
    folder = folder.joinpath(*(part.replace(":", "_") for part in parents))
    folder.mkdir(parents=True, exist_ok=True)
    content = to_textgrid(result).encode(errors="replace")
    for number in count(1):
        path = folder / f"{audio.stem}{f'-{number}' if number > 1 else ''}.TextGrid"
        try:
            with path.open("xb") as file:
                file.write(content)
            return
        except FileExistsError:
            if path.is_file() and path.read_bytes() == content:
                return


def _heard(phone: PhoneResult) -> str:
    return " ".join(filter(None, ["-" if phone.dropped else phone.heard, phone.added]))


def _tier(name: str, labels: list[_Label], seconds: float) -> Iterator[str]:
    intervals = list(_without_gaps(labels, seconds))
    yield from ('class = "IntervalTier"', f'name = "{name}"', "xmin = 0", f"xmax = {seconds}")
    yield f"intervals: size = {len(intervals)}"
    for number, (start, end, text) in enumerate(intervals, 1):
        quoted = text.replace('"', '""')
        yield f"intervals [{number}]:"
        yield from (f"    xmin = {start}", f"    xmax = {end}", f'    text = "{quoted}"')


def _without_gaps(labels: Iterable[_Label], seconds: float) -> Iterator[_Label]:
    """Praat wants a tier covered from end to end, by intervals that each have some length."""
    reached = 0.0
    for start, end, text in labels:
        if start is None or end is None:
            continue
        start, end = max(start, reached), min(end, seconds)
        if start >= end:
            continue
        if start > reached:
            yield reached, start, ""
        yield start, end, text
        reached = end
    if reached < seconds:
        yield reached, seconds, ""
