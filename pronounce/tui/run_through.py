"""The whole text, which scrolls as it is spoken."""

from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from pronounce.practice.controller import Controller
from pronounce.practice.deck_format import sayable
from pronounce.practice.run_through import RunThrough
from pronounce.practice.steps import Steps
from pronounce.tui.canvas import FLAG, QUIET, WARNING, clock, lines, meter
from pronounce.tui.dialog import Dialog, footer, title
from pronounce.wording.takes import verdict

ROWS_BEHIND = 3


class Prompter(Widget):
    """What has been said is dim, and moves up."""

    def __init__(self, run: RunThrough) -> None:
        super().__init__()
        self.run = run
        self.moved = 0
        """Rows scrolled by hand."""
        self._wrapped_for = (0, 0)
        self._rows: list[list[tuple[int, str]]] = []

    def render(self) -> Content:
        if self._wrapped_for != (shape := (self.size.width, len(self.run.lines))):
            self._wrapped_for, self._rows = shape, self._wrap(self.size.width)
        read = self.run.words_read
        here = sum(row[-1][0] < read for row in self._rows)
        natural = max(0, here - ROWS_BEHIND)
        top = min(max(0, natural + self.moved), max(0, len(self._rows) - 1))
        self.moved = top - natural
        return lines(
            [
                Content(" ").join(Content.styled(text, QUIET * (n < read)) for n, text in row)
                for row in self._rows[top : top + self.size.height]
            ]
        )

    def _wrap(self, width: int) -> list[list[tuple[int, str]]]:
        """Each sentence begins a row. A word has its number, and a lone mark that before it."""
        rows: list[list[tuple[int, str]]] = []
        number = -1
        for line in self.run.lines:
            used = width
            for text in line.text.split():
                if used + cell_len(text) > width:
                    rows.append([])
                    used = 0
                number += sayable(text)
                rows[-1].append((number, text))
                used += cell_len(text) + 1
        return rows


class RunThroughScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "record", id="record"),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "scroll(-10)"),
        Binding("pagedown", "scroll(10)"),
        Binding("escape,q", "leave"),
    ]

    def __init__(self, controller: Controller, labels: dict[str, str], run: RunThrough) -> None:
        super().__init__()
        self.controller, self.state, self.labels = controller, controller.state, labels
        self.run = self.state.run_through = run
        self.prompter = Prompter(run)
        self._drawn = (0, 0)

    def compose(self) -> ComposeResult:
        yield title(f"{self.run.deck.title} · run-through")
        with Vertical(classes="page"):
            yield self.prompter
            yield Static(id="about")
        yield footer((self.labels["record"], "start, and end"), ("↑↓", "scroll"))

    def on_mount(self) -> None:
        self.controller.start(self.run.prepare)
        self.set_interval(1 / 10, self._tick)

    def action_record(self) -> None:
        if self.state.controls.phase == "recording":
            self.state.controls.stop()
        elif self.state.activity != self._record:
            if self.run.seconds:  # the last try came to nothing
                self.run = self.prompter.run = self.state.run_through = RunThrough(self.run.deck)
            self.controller.start(self._record)

    def action_leave(self) -> None:
        """A stray key ends a run-through, but never throws it away."""
        if self.state.controls.phase == "recording":
            self.state.controls.stop()
        else:
            self.controller.cancel()
            self.dismiss()

    def action_scroll(self, rows: int) -> None:
        self.prompter.moved += rows
        self.prompter.refresh()

    async def _record(self, do: Steps) -> None:
        from pronounce.tui.run_through_report import ReportScreen

        await self.run.record(do)
        if self.run.take and self.run.take.result.status == "ok":
            self.hand_over(ReportScreen(self.controller, self.labels, self.run))

    def _tick(self) -> None:
        if self._drawn != (now := (len(self.run.lines), self.run.words_read)):
            self._drawn, self.prompter.moved = now, 0
            self.prompter.refresh()
        trouble = self.state.problem or self.state.no_microphone or " ".join(self.run.troubles)
        self.write("#about", lines([self._status(), Content.styled(trouble, WARNING)]))

    def _status(self) -> Content:
        controls, run, key = self.state.controls, self.run, self.labels["record"]
        if controls.phase == "recording":
            return Content.assemble(
                (f"● {clock(run.seconds)} ", f"bold {FLAG}"),
                meter(controls.level),
                (f"  Pause when you like. Press {key} at the end.", QUIET),
            )
        if controls.phase == "scoring":
            return Content(f"Scoring  {meter(run.seconds_scored / max(run.seconds, 1))}")
        if controls.phase == "preparing":
            return Content.styled("Getting ready…", QUIET)
        if run.take and run.take.result.status != "ok":
            return Content.styled(verdict(run.take.result).replace("sentence", "text"), WARNING)
        return Content.styled(f"Press {key}, and say the whole text.", QUIET)
