"""Where a recording's time lies across a panel, and its words along it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pronounce.tui.canvas import QUIET, Canvas

if TYPE_CHECKING:
    from pronounce.practice.recording import Recording


@dataclass
class TimeLine:
    recording: Recording
    left: int
    columns: int
    span: tuple[float, float]
    """The seconds that are shown."""

    def holds(self, time: float) -> bool:
        return self.span[0] <= time < self.span[1]

    def x(self, time: float) -> int:
        start, end = self.span
        return self.left + int((time - start) / max(end - start, 1e-3) * self.columns)

    def between(self, start: float, end: float) -> range:
        return range(self.x(start), max(self.x(start) + 1, self.x(end)))

    def times(self, to_a_column: int) -> list[float]:
        (start, end), count = self.span, self.columns * to_a_column
        return [start + (x + 0.5) / count * (end - start) for x in range(count)]


def name_words(canvas: Canvas, line: TimeLine, y: int, cursor: int) -> None:
    """Each word at its start, as there is room: the one under the cursor, then the longest."""
    words = enumerate(line.recording.result.words)
    taken: set[int] = set()
    for index, word in sorted(words, key=lambda item: (item[0] != cursor, -len(item[1].text))):
        if word.start is not None and line.holds(word.start):
            x = min(line.x(word.start), canvas.width - len(word.text))
            if taken.isdisjoint(range(x - 1, x + len(word.text) + 1)):
                taken.update(range(x, x + len(word.text)))
                canvas.write(x, y, word.text, "bold" if index == cursor else QUIET)


def write_words(canvas: Canvas, line: TimeLine, y: int, cursor: int) -> None:
    """All of them if they fit, each as near to its start as its neighbours let it be."""
    places, free = [], 0
    for index, word in enumerate(line.recording.result.words):
        if word.start is not None and line.holds(word.start):
            places.append((index, word.text, max(line.x(word.start), free)))
            free = places[-1][2] + len(word.text) + 1
    if sum(len(text) + 1 for _, text, _ in places) > canvas.width + 1:
        name_words(canvas, line, y, cursor)
        return
    right = canvas.width
    for index, text, x in reversed(places):
        right = min(x, right - len(text)) - 1
        canvas.write(right + 1, y, text, "bold" if index == cursor else QUIET)
