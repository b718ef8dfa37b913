"""A result as a person reads it in a terminal."""

import os
import re
import shutil
import textwrap
from collections.abc import Iterator
from itertools import chain
from typing import Any

import typer

from pronounce.cli.streams import one_line
from pronounce.scoring.result import Result, SyllableResult, WordResult
from pronounce.text.ipa import ipa

_REFUSALS = {
    "no_speech": "No speech was heard, so there is no score.",
    "off_script": "That sounded like another sentence, so there is no score.",
}
_STRESS_MARKS = {1: "ˈ", 2: "ˌ"}
_GAP = "   "


def print_report(result: Result) -> None:
    width = shutil.get_terminal_size().columns
    typer.echo(report(result, width), color=False if os.environ.get("NO_COLOR") else None)


def report(result: Result, width: int) -> str:
    """Paragraphs with ANSI colours, none of which carries meaning alone."""
    notices = [f"Recording: {notice.message}" for notice in result.notices]
    paragraphs = [[typer.style(_headline(result), bold=True), *_wrapped(notices, width)]]
    if result.status == "ok":
        paragraphs += _sentence(result.words, width)
        feedback = _word_feedback(result.words) if result.words else _regions(result)
        paragraphs.append(_wrapped(list(feedback), width))
    paragraphs.append(list(_scorers(result)))
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _wrapped(lines: list[str], width: int) -> list[str]:
    return [textwrap.fill(one_line(line), width, subsequent_indent="  ") for line in lines]


def _headline(result: Result) -> str:
    if result.score is None:
        return _REFUSALS.get(result.status, "No score.")
    return f"Score {result.score:.0f} of 100, by {result.scored_by}"


def _sentence(words: list[WordResult], width: int) -> Iterator[list[str]]:
    """Rows of letters over IPA over marks, as many words to a row as fit."""
    rows: list[list[list[str]]] = []
    room = 0
    for word in words:
        lines, size = _word(word)
        if size > room:
            rows.append([])
            room = width
        rows[-1].append(lines)
        room -= size + len(_GAP)
    for row in rows:
        joined = (_GAP.join(cells).rstrip() for cells in zip(*row, strict=True))
        yield [line for line in joined if line]


def _word(word: WordResult) -> tuple[list[str], int]:
    """The word's three lines, padded alike, and their width."""
    letters, sounds, marks = [], [], []
    for syllable in word.syllables:
        mark = "-" if word.status == "omitted" else "^" if syllable.flagged else " "
        spelling = one_line(syllable.text)
        letters.append(_tinted(spelling, mark))
        sounds.append(_tinted(_ipa(syllable, stressed=len(word.syllables) > 1), mark))
        marks.append(_tinted(mark * max(1, len(spelling)), mark))
    lines = ["·".join(letters), "·".join(sounds), " ".join(marks)]
    sizes = [len(_plain(line)) for line in lines]
    padded = [line + " " * (max(sizes) - size) for line, size in zip(lines, sizes, strict=True)]
    return padded, max(sizes)


def _tinted(text: str, mark: str) -> str:
    colour = {"^": "red", "-": "yellow"}.get(mark)
    return typer.style(text, fg=colour) if colour else text


def _plain(line: str) -> str:
    return re.sub(r"\x1b\[\d+m", "", line)


def _ipa(syllable: SyllableResult, *, stressed: bool) -> str:
    mark = _STRESS_MARKS.get(syllable.stress, "") if stressed else ""
    return mark + ipa([phone.expected for phone in syllable.phones], syllable.stress)


def _word_feedback(words: list[WordResult]) -> Iterator[str]:
    for word in words:
        yield from (f"{word.text}: {syllable.tip}" for syllable in word.syllables if syllable.tip)
        if word.stress and word.stress.heard != word.stress.expected:
            expected = word.syllables[word.stress.expected].text
            heard = word.syllables[word.stress.heard].text
            yield f'{word.text}: stress "{expected}", not "{heard}".'
    if omitted := [word.text for word in words if word.status == "omitted"]:
        yield f"Not heard: {', '.join(omitted)}"


def _regions(result: Result) -> Iterator[str]:
    for region in result.regions:
        yield f"{region.start:.2f} to {region.end:.2f} s differs ({region.difference:.2f})"


def _scorers(result: Result) -> Iterator[str]:
    lines = list(
        chain(
            ((name, _figures(figures)) for name, figures in result.scorers.items()),
            ((name, f"skipped: {reason}") for name, reason in result.skipped.items()),
            ((name, f"FAILED: {problem}") for name, problem in result.failed.items()),
        )
    )
    width = max((len(name) for name, _ in lines), default=0)
    return (f"{name:{width}}  {one_line(line)}".rstrip() for name, line in lines)


def _figures(figures: dict[str, Any]) -> str:
    return ", ".join(
        f"{key} {_shown(value)}" for key, value in figures.items() if value is not None
    )


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:.0f}"
    if isinstance(value, dict):
        return f"({_figures(value)})"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value[:8]))}{', …' if len(value) > 8 else ''}]"
    return str(value)
