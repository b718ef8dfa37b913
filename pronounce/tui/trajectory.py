"""The map: the model in the middle, and a numbered point for each take."""

import math
from dataclasses import dataclass
from itertools import pairwise, product

from textual import events
from textual.content import Content
from textual.geometry import Offset, Region
from textual.message import Message

from pronounce.scoring.done import CLOSE, distance
from pronounce.scoring.result import Result
from pronounce.tui.canvas import GOOD, MODEL, QUIET, Canvas
from pronounce.tui.view import View

MOST_NUMBERED = 9
NUMBERED_IN_A_CROWD = 4
NUDGES = sorted(product(range(-8, 9), range(-3, 4)), key=lambda d: d[0] ** 2 + 4 * d[1] ** 2)


class MapView(View):
    @dataclass
    class Clicked(Message):
        take: int

    def on_mount(self) -> None:
        self.border_title = "distance"

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            for number, region in self._labels().items():
                if region.contains_point(offset):
                    self.post_message(self.Clicked(number - 1))

    def on_resize(self) -> None:
        self._caption()

    def redraw(self) -> None:
        self._caption()
        self.refresh()

    def _caption(self) -> None:
        """The latest distances up to the take on the screen, along the bottom edge."""
        last = self.exercise.number or len(self.exercise.takes)
        figures = [f"{distance(r):.2f}" for number, r in self._results().items() if number <= last]
        self.border_subtitle = " ".join(figures[-max(1, (self.size.width - 2) // 5) :])

    def render(self) -> Content:
        canvas = Canvas(*self.size)
        results = self._results()
        places = {number: self._place(result.point) for number, result in results.items()}
        for step in range(12 if canvas.height >= 14 else 0):
            angle = step * math.tau / 12
            ring = self._place((CLOSE * math.cos(angle), CLOSE * math.sin(angle)))
            canvas.write(*ring, "+", f"{QUIET} {MODEL}")
        for start, end in pairwise(places[number] for number in _latest(list(places))):
            steps = max(abs(end.x - start.x), abs(end.y - start.y))
            for step in range(1, steps):
                x, y = (round(a + (b - a) * step / steps) for a, b in zip(start, end, strict=True))
                canvas.write(x, y, ".", QUIET)
        labels = self._labels()
        for number in places.keys() - labels.keys():
            canvas.write(*places[number], "·", QUIET)
        for region in labels.values() if len(places) > MOST_NUMBERED else ():
            canvas.write(region.x - 1, region.y, " " * (region.width + 2))
        canvas.write(*self._place(None), "*", f"bold {MODEL}")
        canvas.write(canvas.width - 7, canvas.height - 1, "* model", MODEL)
        for number, region in labels.items():
            style = GOOD if results[number].done else ""
            chosen = " bold reverse" * (number == self.exercise.number)
            canvas.write(region.x, region.y, str(number), (style + chosen).strip())
        if self.exercise.takes and not results:
            canvas.write(0, 0, "No scorer drew a point.", QUIET)
        return canvas.content()

    def _results(self) -> dict[int, Result]:
        """Those with a point, by take number."""
        exercise = self.exercise
        results = dict(enumerate((take.result for take in exercise.takes), 1))
        shown, number = exercise.result, exercise.number
        if shown and number and shown.point != results[number].point:
            results = {number: shown}  # another scorer's map, on which the rest have no place
        return {number: result for number, result in results.items() if result.point is not None}

    def _place(self, point: tuple[float, float] | None) -> Offset:
        """The scale is fixed, so a drawn point never moves.

        It tightens outwards, so that any distance fits while near misses still lie apart.
        """
        x, y = point or (0, 0)
        shrink = min(1.2 / (math.hypot(x, y) + 0.35), 1 / max(abs(x), abs(y), 1e-9))
        across, down = (self.size.width - 2) // 2, (self.size.height - 1) // 2
        return Offset(round(across * (1 + x * shrink)), round(down * (1 - y * shrink)))

    def _labels(self) -> dict[int, Region]:
        """Where the latest takes' numbers go: each on its point, or as near as is still free."""
        results = self._results()
        panel = self.size.region
        taken = [Region(*self._place(None), 1, 1)]
        chosen = [number for number in results if number == self.exercise.number]
        labels = {}
        for number in dict.fromkeys(_latest(list(results)) + chosen):
            place = self._place(results[number].point)
            for dx, dy in NUDGES:
                region = Region(place.x + dx, place.y + dy, len(str(number)), 1)
                crowded = any(region.grow((0, 1, 0, 1)).overlaps(other) for other in taken[1:])
                if panel.contains_region(region) and not crowded and not region.overlaps(taken[0]):
                    labels[number] = region
                    taken.append(region)
                    break
        return labels


def _latest(numbers: list[int]) -> list[int]:
    """The takes that are numbered and joined. Older ones fade to dots."""
    return numbers if len(numbers) <= MOST_NUMBERED else numbers[-NUMBERED_IN_A_CROWD:]
