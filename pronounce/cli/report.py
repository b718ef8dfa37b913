"""A result as a person reads it in a terminal."""

import os
import re
import shutil
import textwrap
from collections.abc import Iterable, Iterator

import typer

from pronounce.cli.streams import one_line
from pronounce.scoring.result import Insertion, Result, WordResult
from pronounce.wording import remarks, takes, words
from pronounce.wording.figures import scorer_lines
from pronounce.wording.sounds import syllable_sounds

_COLOURS = {
    words.FLAG_MARK: "red",
    words.OMITTED_MARK: "yellow",
    words.GUESS_MARK: "cyan",
    words.UNSURE_MARK: "yellow",
}
_GAP = "   "


def print_report(result: Result) -> None:
    width = shutil.get_terminal_size().columns
    typer.echo(report(result, width), color=False if os.environ.get("NO_COLOR") else None)


def report(result: Result, width: int) -> str:
    """Paragraphs with ANSI colours, none of which carries meaning alone."""
    headline, *summary = _summary(result)
    paragraphs = [[typer.style(headline, bold=True), *_wrapped(summary, width)]]
    if result.status == "ok":
        paragraphs += _sentence(result, width)
        paragraphs.append(
            _wrapped(takes.advice(result) if result.words else takes.differences(result), width)
        )
    paragraphs.append(list(_scorers(result)))
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _wrapped(lines: Iterable[str], width: int) -> list[str]:
    return [textwrap.fill(one_line(line), width, subsequent_indent="  ") for line in lines]


def _summary(result: Result) -> Iterator[str]:
    if result.score is not None:
        yield f"Score {result.score:.0f} of 100, by {result.scored_by}"
    elif result.status == "ok":
        yield "No score."
    if result.transcribed and result.text:
        yield f"Heard: {result.text}"
    if result.words or result.status != "ok":
        yield takes.verdict(result)
    if result.delivery and (figures := remarks.figures(result.delivery)):
        yield f"Delivery: {figures}"
    yield from (f"Recording: {notice.message}" for notice in result.notices)


def _sentence(result: Result, width: int) -> Iterator[list[str]]:
    """Rows of letters over IPA over marks, as many words to a row as fit."""
    rows: list[list[list[str]]] = []
    room = 0
    for part in words.in_spoken_order(result.words, result.insertions):
        lines = _word(part) if isinstance(part, WordResult) else _insertion(part)
        size = max(map(_width, lines))
        if size > room:
            rows.append([])
            room = width
        rows[-1].append([line + " " * (size - _width(line)) for line in lines])
        room -= size + len(_GAP)
    for row in rows:
        joined = (_GAP.join(cells).rstrip() for cells in zip(*row, strict=True))
        yield [line for line in joined if line]


def _word(word: WordResult) -> list[str]:
    marks = words.syllable_marks(word)
    letters = [one_line(syllable.text) for syllable in word.syllables]
    under = [mark * max(1, len(text)) for mark, text in zip(marks, letters, strict=True)]
    return [
        joint.join(_tinted(cell, _COLOURS.get(m)) for cell, m in zip(cells, marks, strict=True))
        for joint, cells in (("·", letters), ("·", syllable_sounds(word)), (" ", under))
    ]


def _insertion(insertion: Insertion) -> list[str]:
    label = one_line(words.insertion_label(insertion))
    if insertion.kind != "word":
        return [label, "", ""]
    return [_tinted(label, "red"), "", _tinted(words.EXTRA_MARK * len(label), "red")]


def _tinted(text: str, colour: str | None) -> str:
    return typer.style(text, fg=colour) if colour else text


def _width(line: str) -> int:
    return len(re.sub(r"\x1b\[\d+m", "", line))


def _scorers(result: Result) -> Iterator[str]:
    lines = list(scorer_lines(result))
    width = max((len(name) for name, _ in lines), default=0)
    return (f"{name:{width}}  {one_line(line)}".rstrip() for name, line in lines)
