"""The model above the learner: their waveforms, or their intonation on one time line."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content

from pronounce.tui.canvas import FLAG, MODEL, QUIET, Canvas
from pronounce.tui.view import View

if TYPE_CHECKING:
    from pronounce.practice.recording import Recording

LABEL = 6
TALLEST_WAVE = 8
NARROWEST_RANGE = 4  # semitones either way, so that a monotone is drawn flat


@dataclass
class TimeLine:
    """Where a recording's speech lies across the panel."""

    recording: Recording
    columns: int

    def x(self, time: float) -> int:
        start, end = self.recording.span
        return LABEL + int((time - start) / max(end - start, 1e-3) * self.columns)

    def between(self, start: float, end: float) -> range:
        return range(self.x(start), max(self.x(start) + 1, self.x(end)))

    def times(self) -> list[float]:
        start, end = self.recording.span
        return [start + (x + 0.5) / self.columns * (end - start) for x in range(self.columns)]


class SignalView(View):
    intonation = False

    def on_mount(self) -> None:
        self.border_title = "model / you"

    def toggle(self) -> None:
        self.intonation = not self.intonation
        self.border_title = (
            "intonation: - model, o you, = both" if self.intonation else "model / you"
        )
        self.border_subtitle = "semitones around each voice's median" if self.intonation else ""
        self.refresh()

    def render(self) -> Content:
        canvas = Canvas(*self.size)
        if self.exercise.model and canvas.width > LABEL + 1 and canvas.height >= 3:
            draw = self._draw_intonation if self.intonation else self._draw_waveforms
            take = self.exercise.take
            draw(canvas, self.exercise.model, take.recording if take else None)
        return canvas.content()

    def _draw_waveforms(self, canvas: Canvas, model: Recording, yours: Recording | None) -> None:
        named = canvas.height >= 7
        rows = min(TALLEST_WAVE, (canvas.height - 1) // 2 - named)
        top = (canvas.height - 2 * (rows + named) - 1) // 2
        longest = max(one.span[1] - one.span[0] for one in (model, yours) if one)
        result = self.exercise.result
        stretches = [[region.start, region.end] for region in result.regions] if result else []

        def draw(
            name: str, one: Recording, bottom: int, red: list[list[float]], style: str
        ) -> None:
            share = (one.span[1] - one.span[0]) / max(longest, 1e-3)
            line = TimeLine(one, max(1, round((canvas.width - LABEL) * share)))
            flagged = {x for start, end in red for x in line.between(start, end)}
            canvas.write(0, bottom, name, QUIET)
            for x, level in enumerate(one.loudness(line.columns), LABEL):
                canvas.bar(x, bottom, rows, level, FLAG if x in flagged else style)
            if one is yours:
                for x in flagged:
                    canvas.write(x, bottom + 1, "^", FLAG)
            if named:
                self._name_words(canvas, line, bottom + 1 + (one is yours))

        in_model = [yours.times_in(model, stretch) for stretch in stretches] if yours else []
        draw("model", model, top + rows - 1, in_model, MODEL)
        if yours:
            draw("you", yours, top + 2 * rows + named - 1, stretches, "")

    def _draw_intonation(self, canvas: Canvas, model: Recording, yours: Recording | None) -> None:
        line = TimeLine(model, canvas.width - LABEL)
        theirs = model.pitch_at(line.times())
        mine: list[float | None] = [None] * len(theirs)
        if yours and yours.result.status == "ok":
            mine = yours.pitch_at(model.times_in(yours, line.times()))
        reach = max(NARROWEST_RANGE, *(round(abs(tone or 0)) for tone in theirs + mine))
        middle = (canvas.height - 2) // 2
        for y, label in ((0, f"+{reach}"), (2 * middle, f"-{reach}"), (middle, "0")):
            canvas.write(0, y, label.rjust(3), QUIET)
        for x, tones in enumerate(zip(theirs, mine, strict=True), LABEL):
            model_y, your_y = (
                None if t is None else round(middle * (1 - t / reach)) for t in tones
            )
            if model_y is not None:
                canvas.write(x, model_y, "=" if model_y == your_y else "-", f"bold {MODEL}")
            if your_y is not None and your_y != model_y:
                canvas.write(x, your_y, "o")
        self._name_words(canvas, line, canvas.height - 1)

    def _name_words(self, canvas: Canvas, line: TimeLine, y: int) -> None:
        """Each word at its start, as there is room: the one under the cursor, then the longest."""
        words, cursor = enumerate(line.recording.result.words), self.exercise.word
        taken: set[int] = set()
        for index, word in sorted(words, key=lambda item: (item[0] != cursor, -len(item[1].text))):
            if word.start is not None:
                x = min(line.x(word.start), canvas.width - len(word.text))
                if taken.isdisjoint(range(x - 1, x + len(word.text) + 1)):
                    taken.update(range(x, x + len(word.text)))
                    canvas.write(x, y, word.text, "bold" if index == cursor else QUIET)
