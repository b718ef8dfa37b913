"""The model above the learner: their waveforms, or their intonation on one time line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.content import Content

from pronounce.tui.canvas import FLAG, MODEL, QUIET, Canvas
from pronounce.tui.intonation import draw_intonation, legend
from pronounce.tui.timeline import TimeLine, name_words
from pronounce.tui.view import View

if TYPE_CHECKING:
    from pronounce.practice.recording import Recording

LABEL = 6
TALLEST_WAVE = 8


class SignalView(View):
    intonation = False

    def on_mount(self) -> None:
        self.border_title = "model / you"

    def toggle(self) -> None:
        self.intonation = not self.intonation
        self.redraw()

    def redraw(self) -> None:
        titles = legend(self.state.config.ascii) if self.intonation else ("model / you", "")
        self.border_title, self.border_subtitle = titles
        self.refresh()

    def render(self) -> Content:
        canvas, exercise = Canvas(*self.size), self.exercise
        if exercise.model and canvas.width > LABEL + 1 and canvas.height >= 3:
            yours = exercise.take.recording if exercise.take else None
            if self.intonation:
                plain = self.state.config.ascii
                draw_intonation(canvas, exercise.model, yours, exercise.word, plain)
            else:
                self._draw_waveforms(canvas, exercise.model, yours)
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
            line = TimeLine(one, LABEL, max(1, round((canvas.width - LABEL) * share)), one.span)
            flagged = {x for start, end in red for x in line.between(start, end)}
            canvas.write(0, bottom, name, QUIET)
            for x, level in enumerate(one.loudness(line.columns), LABEL):
                canvas.bar(x, bottom, rows, level, FLAG if x in flagged else style)
            if one is yours:
                for x in flagged:
                    canvas.write(x, bottom + 1, "^", FLAG)
            if named:
                name_words(canvas, line, bottom + 1 + (one is yours), self.exercise.word)

        in_model = [yours.times_in(model, stretch) for stretch in stretches] if yours else []
        draw("model", model, top + rows - 1, in_model, MODEL)
        if yours:
            draw("you", yours, top + 2 * rows + named - 1, stretches, "")
