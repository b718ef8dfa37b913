"""Scores over time, the weakest sounds, and each sentence's first take against its best."""

from datetime import date
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from pronounce.history.overview import Journey, Overview, overview
from pronounce.practice import activities
from pronounce.practice.background import off_loop
from pronounce.practice.controller import Controller
from pronounce.practice.decks import Deck
from pronounce.practice.steps import Steps
from pronounce.practice.take import now
from pronounce.tui.canvas import FLAG, MODEL, QUIET, WARNING, Canvas, lines, meter
from pronounce.tui.dialog import Dialog, footer, title
from pronounce.wording.counts import counted
from pronounce.wording.sounds import sound_name

AXIS = 4


class Chart(Widget):
    def __init__(self, days: list[tuple[date, float]]) -> None:
        super().__init__()
        self.days = days
        self.border_title = "mean score by day"

    def render(self) -> Content:
        canvas = Canvas(*self.size)
        days = self.days[-max(1, canvas.width - AXIS) :]
        if days and canvas.height > 2:
            rows = canvas.height - 1
            step = max(1, min(4, (canvas.width - AXIS) // len(days)))
            floor = max(0, int(min(mean for _, mean in days) - 15) // 10 * 10)
            canvas.write(0, 0, "100", QUIET)
            canvas.write(0, rows - 1, f"{floor:>3}", QUIET)
            for index, (_, mean) in enumerate(days):
                for x in range(max(1, step - 1)):
                    share = (mean - floor) / (100 - floor)
                    canvas.bar(AXIS + index * step + x, rows - 1, rows, share, MODEL)
            ends = dict.fromkeys(
                f"{day:%b} {day.day}: {mean:.0f}" for day, mean in (days[0], days[-1])
            )
            canvas.write(AXIS, rows, "  →  ".join(ends), QUIET)
        return canvas.content()


class ProgressScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "practise"),
        Binding("r", "rescore"),
    ]

    def __init__(self, controller: Controller, overview: Overview) -> None:
        super().__init__()
        self.controller, self.state = controller, controller.state
        self.overview = overview

    def compose(self) -> ComposeResult:
        seen = self.overview
        due = len(seen.review.sentences) if seen.review else 0
        yield title(
            f"Progress · {counted(seen.takes, 'take')} · {counted(seen.streak, 'day')} in a row"
            f" · {due} due for review"
        )
        with Vertical(classes="page"):
            with Horizontal(id="trends"):
                yield Chart(seen.days)
                sounds = Static(self._weakest(), id="sounds")
                sounds.border_title = "weakest sounds"
                yield sounds
            journeys = OptionList(*map(_option, seen.journeys))
            journeys.border_title = "first take → best take"
            yield journeys
            yield Static(self._note(), id="note")
        yield footer(("enter", "hear first, then best"), ("p", "practise it"), ("r", "rescore"))

    def on_mount(self) -> None:
        self.set_interval(0.2, lambda: self.write("#note", self._note()))

    def on_unmount(self) -> None:
        if self.state.activity == self._rescore:
            self.controller.cancel()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index >= len(self.overview.journeys):  # rescored meanwhile
            return
        journey = self.overview.journeys[event.option_index]
        kept = [one.audio for one in dict.fromkeys((journey.first, journey.best)) if one.audio]
        self.controller.start(activities.hear_files(kept))

    def action_practise(self) -> None:
        journeys = self.query_one_optional(OptionList)
        index = journeys.highlighted if journeys else None
        if index is not None and index < len(self.overview.journeys):
            self.dismiss(Deck("Again", (self.overview.journeys[index].sentence,)))

    def action_rescore(self) -> None:
        self.controller.start(self._rescore)

    async def _rescore(self, do: Steps) -> None:
        try:
            await activities.rescore_history(do)
        finally:
            if do.state.saver and not do.controls.cancelled:
                history = do.state.saver.history
                self.overview = await off_loop(partial(overview, history, now().date()))
                self.refresh(recompose=True)
                self.call_after_refresh(self.focus_next)

    def _note(self) -> Content:
        if self.state.loading:
            task, share = self.state.loading
            return Content(f"{task}  {meter(share or 0)}")
        if self.state.problem and not self.state.no_microphone:
            return Content.styled(self.state.problem, WARNING)
        if others := self.overview.other_scales:
            return Content.styled(
                f"Left out: {counted(others, 'take')} scored by other models or another scorer.",
                WARNING,
            )
        return Content.styled("" if self.overview.takes else "Record a take to begin.", QUIET)

    def _weakest(self) -> Content:
        rows = [
            Content.assemble(
                (f"{sound_name(sound.phone, self.state.config.ascii):<3}", "bold"),
                (meter(sound.misses / sound.tries, 8), FLAG),
                (f" {sound.misses / sound.tries:4.0%} flagged", QUIET),
            )
            for sound in self.overview.weakest
        ]
        return lines(rows or [Content.styled("None yet.", QUIET)])


def _option(journey: Journey) -> Content:
    scores = f"{journey.first.score:3.0f} → {journey.best.score:3.0f}"
    return Content.assemble((scores, "bold"), "   ", journey.sentence.text)
