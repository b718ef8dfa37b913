"""The model's melody and the learner's over the same words, with a verdict under them."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from pronounce.tui.canvas import FLAG, GOOD, MODEL, QUIET, WARNING, Canvas
from pronounce.tui.strokes import DOTS_ACROSS, Stroke, draw_ascii, draw_braille
from pronounce.tui.timeline import TimeLine, write_words
from pronounce.wording import remarks

if TYPE_CHECKING:
    from pronounce.practice.recording import Recording

SCALE_WIDTH = 4
NARROWEST_RANGE = 4  # semitones either way, so that a monotone is drawn flat
FEWEST_ROWS, ROOMY_ROWS, MOST_ROWS = 3, 12, 18
STRESS_MARK, PAUSE_MARK = "•", "│"


def legend(plain: bool) -> tuple[str, str]:
    """The panel's title and subtitle."""
    lines = "- model  # you  = both" if plain else "⠤⠤ model  ⠶⠶ you"
    return f"intonation: {lines}", f"semitones  {STRESS_MARK} stress  {PAUSE_MARK} your pause"


def draw_intonation(
    canvas: Canvas, model: Recording, yours: Recording | None, cursor: int, plain: bool
) -> None:
    """The learner's line is stretched to the model's time, word for word."""
    yours = yours if yours and yours.result.status == "ok" else None
    verdict = [*_verdict(yours, canvas)][: max(canvas.height - 2 - FEWEST_ROWS, 0)]
    rows = min(canvas.height - 2 - max(len(verdict), canvas.height > 5), MOST_ROWS)
    line = _page(model, canvas.width - SCALE_WIDTH, cursor)
    times = line.times(DOTS_ACROSS)
    theirs = model.pitch_at(times)
    mine = yours.pitch_at(model.times_in(yours, times)) if yours else []
    tones = [tone for tone in (*theirs, *mine) if tone is not None]
    top, bottom = max([NARROWEST_RANGE, *tones]), min([-NARROWEST_RANGE, *tones])

    def depths(melody: list[float | None]) -> list[float | None]:
        return [None if tone is None else (top - tone) / (top - bottom) for tone in melody]

    zero = round(top / (top - bottom) * (rows - 1))
    for y, label in ((zero, "0"), (0, f"{top:+.0f}"), (rows - 1, f"{bottom:+.0f}")):
        canvas.write(0, y, label.rjust(SCALE_WIDTH - 1), QUIET)
    for time in model.beats:
        if line.holds(time):
            canvas.write(line.x(time), rows, STRESS_MARK, MODEL)
    if yours:
        _draw_pauses(canvas, line, rows, yours)
    strokes = [Stroke(depths(theirs), MODEL, thick=False), Stroke(depths(mine), "bold", thick=True)]
    (draw_ascii if plain else draw_braille)(canvas, SCALE_WIDTH, rows, strokes)
    write_words(canvas, line, rows + 1, cursor)
    for y, (text, style) in enumerate(verdict, rows + 2):
        canvas.write(0, y, text, style)


def _page(model: Recording, columns: int, cursor: int) -> TimeLine:
    """A text whose words do not fit is cut into equal parts. This is the one with the cursor."""
    words = model.result.words
    ends = [*accumulate(len(word.text) + 1 for word in words)]
    count = math.ceil(max(ends, default=0) / (columns + 1))
    pages = [(end - 1) * count // ends[-1] for end in ends]
    times = [
        time
        for word, page in zip(words, pages, strict=True)
        for time in (word.start, word.end)
        if count > 1 and page == pages[min(cursor, len(words) - 1)] and time is not None
    ]
    return TimeLine(model, SCALE_WIDTH, columns, (times[0], times[-1]) if times else model.span)


def _draw_pauses(canvas: Canvas, line: TimeLine, rows: int, yours: Recording) -> None:
    made = yours.result.remarks
    blamed = {remark.word for remark in made if remark.kind == "pause"}
    is_choppy = any(remark.kind == "choppy" for remark in made)
    for word, time in yours.pauses:
        if line.holds(place := yours.times_in(line.recording, [time])[0]):
            for y in range(rows + 1):
                style = FLAG if is_choppy or word in blamed else QUIET
                canvas.write(line.x(place), y, PAUSE_MARK, style)


def _verdict(yours: Recording | None, canvas: Canvas) -> Iterator[tuple[str, str]]:
    if yours and (delivery := yours.result.delivery):
        style = WARNING if yours.result.remarks else GOOD
        lines = [(remarks.melody_verdict(yours.result), style)]
        lines += [(remarks.figures(delivery), QUIET)] * (canvas.height >= ROOMY_ROWS)
        for text, style in lines:
            yield from ((row, style) for row in textwrap.wrap(text, canvas.width))
