"""The application: the practice screen, and the ways from it to the others.

Each other screen is imported when it is opened, which keeps the first paint quick. Whatever may be
slow runs in a worker, because an action that awaits holds up every key behind it.
"""

import asyncio
import os
import signal
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual import work
from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES, Theme

from pronounce.config import Config
from pronounce.errors import InputError, PronounceError
from pronounce.history.overview import Overview, overview
from pronounce.history.saver import TakeSaver
from pronounce.history.store import History
from pronounce.practice import activities
from pronounce.practice.answering import Answering
from pronounce.practice.background import off_loop
from pronounce.practice.controller import Controller
from pronounce.practice.decks import all_decks
from pronounce.practice.equipment import demo_equipment
from pronounce.practice.run_through import RunThrough, rescue_run_throughs
from pronounce.practice.session import Session
from pronounce.practice.state import State
from pronounce.practice.steps import Activity, Steps
from pronounce.practice.take import now
from pronounce.tui import keys
from pronounce.tui.plain import AsciiOnly
from pronounce.tui.practice import PracticeScreen
from pronounce.wording.counts import counted

RETRY_SAVING_SECONDS = 5


def check_config(config: Config) -> None:
    """The settings that only the screen understands."""
    keys.keymap(config.keys)
    if config.theme not in BUILTIN_THEMES:
        themes = ", ".join(BUILTIN_THEMES)
        raise InputError(f"There is no theme called {config.theme}; there are: {themes}")


def practice_app(session: Session, config: Config) -> "PronounceApp":
    return PronounceApp(Controller(State(session, config, TakeSaver(History()))))


def demo_app(session: Session, config: Config) -> "PronounceApp":
    controller = Controller(State(session, config, None), demo_equipment)
    return PronounceApp(controller, activities.demonstrate)


class PronounceApp(App[None]):
    TITLE = "pronounce"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", "Quit")]

    def __init__(
        self, controller: Controller, opening: Activity | None = activities.hear_model
    ) -> None:
        self.controller, self.state = controller, controller.state
        check_config(self.state.config)
        self._ascii_only = AsciiOnly()
        # Left to itself, Textual would answer NO_COLOR with shades of grey.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self._opening = opening
        self._retrying = self._quitting = False
        self.theme = self.state.config.theme
        self.labels = keys.labels(keys.keymap(self.state.config.keys))

    def get_default_screen(self) -> Screen[Any]:
        self.practice = PracticeScreen(self.controller, self.labels)
        return self.practice

    def get_css_variables(self) -> dict[str, str]:
        # The themes' own colours for errors are mostly pink.
        flag = "#ff5f5f" if self.current_theme.dark else "#c00000"
        return super().get_css_variables() | {"flag": flag}

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._ascii_only] * self.state.config.ascii]

    def on_mount(self) -> None:
        self.set_keymap(self.state.config.keys)
        self.state.changed = self.practice.redraw
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self.set_interval(RETRY_SAVING_SECONDS, self._retry_saving)
        with suppress(NotImplementedError):  # Windows has no such signal
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    def on_ready(self) -> None:
        """The first paint is done: now the slow work may start."""
        if self._opening:
            if self.state.activity is None:  # or a key was quicker
                is_new_talk = self.state.session.is_new_talk
                self.controller.start(self.practice.begin_deck if is_new_talk else self._opening)
            self.controller.aside(Steps.check_devices)
            self.controller.aside(self._greet)
            self.controller.aside(self._rescue)

    def on_unmount(self) -> None:
        self.controller.close(settled=self._quitting)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "command_palette":
            action = "help"
        return self.practice.check_action(action, parameters)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield SystemCommand("Change the theme", "Light, dark and others", self.action_change_theme)
        if screen is self.practice:
            for name, key in keys.KEYS.items():
                run = partial(self.run_action, keys.ACTIONS[name], self.practice)
                yield SystemCommand(key.help, f"Key: {self.labels[name]}", run)

    def pop_screen(self) -> AwaitComplete:
        """Textual's own command palette dismisses itself again on a second enter."""
        if self.screen is self.practice:
            return AwaitComplete()
        return super().pop_screen()

    def say(self, message: str) -> None:
        self.notify(message, markup=False)

    def show(self, screen: Screen[Any]) -> None:
        """Open a screen, which may answer with a deck to practise."""
        if self.screen is self.practice:
            if self.state.activity in activities.RECORDING:
                self.controller.cancel()
            self.push_screen(screen, self.practice.open_deck)

    def action_help(self) -> None:
        from pronounce.tui.help import HelpScreen

        self.show(HelpScreen(self.labels))

    def action_details(self) -> None:
        from pronounce.tui.details import DetailsScreen

        self.show(DetailsScreen(self.controller, self.labels))

    def action_setup(self) -> None:
        from pronounce.tui.setup import SetupScreen

        self.show(SetupScreen(self.controller))

    def action_type(self) -> None:
        from pronounce.tui.decks import TypingScreen

        self.show(TypingScreen(self.controller))

    def action_correct(self) -> None:
        from pronounce.tui.correction import CorrectionScreen

        if self.state.session.drill:  # its reading comes from its sentence
            self.state.session.step(0)
        if self.state.exercise.expected:
            self.controller.cancel()
            self.show(CorrectionScreen(self.controller, self.state.exercise, activities.hear_model))

    def action_run_through(self) -> None:
        """The last one's report comes first, from its deck and from its drill."""
        from pronounce.tui.run_through import RunThroughScreen
        from pronounce.tui.run_through_report import ReportScreen

        run, deck = self.state.run_through, self.state.session.deck
        if self.state.saver is None:
            self.say("The demo has no run-through.")
        elif run and run.take and run.take.result.status == "ok" and deck in (run.deck, run.drill):
            self.show(ReportScreen(self.controller, self.labels, run))
        else:
            self.show(RunThroughScreen(self.controller, self.labels, RunThrough(deck)))

    def action_answer(self) -> None:
        from pronounce.tui.answer import AnswerScreen

        state = self.state
        if state.saver is None:
            self.say("The demo's learner answers no questions.")
        else:
            state.answering = state.answering or Answering.resume(state.session.places)
            self.show(AnswerScreen(self.controller, self.labels, state.answering))

    @work(exclusive=True)
    async def action_decks(self) -> None:
        from pronounce.tui.decks import DeckScreen

        self.show(DeckScreen(self.controller, *await off_loop(all_decks)))

    @work(exclusive=True)
    async def action_progress(self) -> None:
        from pronounce.tui.progress import ProgressScreen

        if seen := await self._overview():
            self.show(ProgressScreen(self.controller, seen))

    @work(exclusive=True)
    async def action_review(self) -> None:
        if seen := await self._overview():
            self.practice.open_deck(seen.review)
            if not seen.review:
                self.say("Nothing is due for review today.")

    @work(exclusive=True)
    async def action_weak_sounds(self) -> None:
        if seen := await self._overview():
            if seen.weakest:
                self.controller.start(activities.drill_sounds([s.phone for s in seen.weakest]))
            else:
                self.say("No weak sounds are known yet: practise a few sentences first.")

    async def action_quit(self) -> None:
        if self._quitting:
            return
        self._quitting = True
        self.controller.cancel()
        await off_loop(self.controller.settle)
        saver = self.state.saver
        if saver and (unsaved := saver.warn_before_quitting()):
            self._quitting = False
            why = saver.problem or "The history is busy."
            self.say(f"{counted(unsaved, 'take')} not saved. Quit again to leave without.\n{why}")
        else:
            self.exit()

    async def _overview(self) -> Overview | None:
        if self.state.saver is None:
            self.say("The demo keeps no history.")
            return None
        try:
            return await off_loop(partial(overview, self.state.saver.history, now().date()))
        except PronounceError as error:
            self.say(str(error))
            return None

    async def _greet(self, do: Steps) -> None:
        if self.state.saver is None or not (seen := await self._overview()):
            return
        if seen.review:
            due = counted(len(seen.review.sentences), "sentence")
            self.say(f"{due} due for review: press {self.labels['review']}.")
        if seen.takes and (stale := await activities.count_stale_takes(do)):
            self.say(
                f"The models have changed since {counted(stale, 'take')}. To compare old with "
                f"new, rescore them under Progress: press {self.labels['progress']}."
            )

    async def _rescue(self, do: Steps) -> None:
        for take in await rescue_run_throughs(do):
            self.say(f"Your unfinished run-through of “{take.title}” is now in your history.")

    def _retry_saving(self) -> None:
        if (saver := self.state.saver) and saver.problem and not self._retrying:

            async def retry(_: Steps) -> None:
                try:
                    await off_loop(saver.flush)
                finally:
                    self._retrying = False

            self._retrying = True
            self.controller.aside(retry)

    def _remember_theme(self, theme: Theme) -> None:
        if theme.name != self.state.config.theme:
            self.controller.configure(theme=theme.name)
