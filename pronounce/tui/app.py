"""The application: the practice screen, and the ways from it to the others.

Each other screen is imported when it is opened, which keeps the first paint quick.
"""

import os
from asyncio import to_thread
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import BindingType
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES, Theme

from pronounce.config import Config
from pronounce.errors import InputError, PronounceError
from pronounce.history.overview import Overview, overview
from pronounce.history.saver import TakeSaver
from pronounce.history.store import History
from pronounce.practice import activities
from pronounce.practice.decks import all_decks
from pronounce.practice.session import Session
from pronounce.practice.take import now
from pronounce.practice.tutor import Activity, Tutor, open_demo_studio
from pronounce.tui import keys
from pronounce.tui.messages import counted
from pronounce.tui.plain import AsciiOnly
from pronounce.tui.practice import PracticeScreen

RETRY_SAVING_SECONDS = 5


def check_config(config: Config) -> None:
    """The settings that only the screen understands."""
    keys.keymap(config.keys)
    if config.theme not in BUILTIN_THEMES:
        themes = ", ".join(BUILTIN_THEMES)
        raise InputError(f"There is no theme called {config.theme}; there are: {themes}")


def practice_app(session: Session, config: Config) -> "PronounceApp":
    return PronounceApp(Tutor(session, config, TakeSaver(History())))


def demo_app(session: Session, config: Config) -> "PronounceApp":
    return PronounceApp(Tutor(session, config, None, open_demo_studio), activities.demonstrate)


class PronounceApp(App[None]):
    TITLE = "pronounce"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [("ctrl+c", "quit", "Quit")]

    def __init__(self, tutor: Tutor, opening: Activity | None = activities.arrive) -> None:
        check_config(tutor.config)
        self.tutor = tutor
        self._ascii_only = AsciiOnly()
        # Left to itself, Textual would answer NO_COLOR with shades of grey.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self._opening = opening
        self.theme = tutor.config.theme
        self.labels = keys.labels(keys.keymap(tutor.config.keys))

    def get_default_screen(self) -> Screen[Any]:
        self.practice = PracticeScreen(self.tutor, self.labels)
        return self.practice

    def get_css_variables(self) -> dict[str, str]:
        # The themes' own colours for errors are mostly pink.
        flag = "#ff5f5f" if self.current_theme.dark else "#c00000"
        return super().get_css_variables() | {"flag": flag}

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._ascii_only] * self.tutor.config.ascii]

    def on_mount(self) -> None:
        self.set_keymap(self.tutor.config.keys)
        self.tutor.changed = self.practice.redraw
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self.set_interval(RETRY_SAVING_SECONDS, self._retry_saving)

    def on_ready(self) -> None:
        """The first paint is done: now the slow work may start."""
        if self._opening:
            self.tutor.start(self._opening)
            self.run_worker(self._greet(), exit_on_error=False)

    async def on_unmount(self) -> None:
        await self.tutor.close()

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

    def say(self, message: str) -> None:
        self.notify(message, markup=False)

    def action_help(self) -> None:
        from pronounce.tui.help import HelpScreen

        self._show(HelpScreen(self.labels))

    def action_details(self) -> None:
        from pronounce.tui.details import DetailsScreen

        self._show(DetailsScreen(self.tutor, self.labels))

    def action_setup(self) -> None:
        from pronounce.tui.setup import SetupScreen

        self._show(SetupScreen(self.tutor))

    def action_type(self) -> None:
        from pronounce.tui.decks import TypingScreen

        self._show(TypingScreen())

    async def action_decks(self) -> None:
        from pronounce.tui.decks import DeckScreen

        self._show(DeckScreen(*await to_thread(all_decks), self.tutor.session.deck))

    async def action_progress(self) -> None:
        from pronounce.tui.progress import ProgressScreen

        if seen := await self.overview():
            self._show(ProgressScreen(self.tutor, seen))

    async def action_review(self) -> None:
        if seen := await self.overview():
            self.practice.open_deck(seen.review)
            if not seen.review:
                self.say("Nothing is due for review today.")

    async def action_weak_sounds(self) -> None:
        if seen := await self.overview():
            if seen.weakest:
                self.tutor.start(activities.drill_sounds([s.phone for s in seen.weakest]))
            else:
                self.say("No weak sounds are known yet: practise a few sentences first.")

    async def action_quit(self) -> None:
        await self._retry_saving()
        keeper = self.tutor.keeper
        if keeper and (unsaved := keeper.warn_before_quitting()):
            lost = counted(unsaved, "take")
            self.say(f"{lost} not saved. Make room on the disk, or quit again to leave without.")
        else:
            self.exit()

    async def overview(self) -> Overview | None:
        if self.tutor.keeper is None:
            self.say("The demo keeps no history.")
            return None
        try:
            return await to_thread(overview, self.tutor.keeper.history, now().date())
        except PronounceError as error:
            self.say(str(error))
            return None

    def _show(self, screen: Screen[Any]) -> None:
        """Open a screen, which may answer with a deck to practise."""
        if self.screen is self.practice:
            if self.tutor.activity in activities.RECORDING:
                self.tutor.controls.cancel()
            self.push_screen(screen, self.practice.open_deck)

    async def _greet(self) -> None:
        if self.tutor.keeper is None or not (seen := await self.overview()):
            return
        if seen.review:
            due = counted(len(seen.review.sentences), "sentence")
            self.say(f"{due} due for review: press {self.labels['review']}.")
        if seen.takes and (stale := await self.tutor.stale_takes()):
            self.say(
                f"The models have changed since {counted(stale, 'take')}. To compare old with "
                f"new, rescore them under Progress: press {self.labels['progress']}."
            )

    async def _retry_saving(self) -> None:
        if self.tutor.keeper and self.tutor.keeper.problem:
            await to_thread(self.tutor.keeper.flush)
            self.tutor.changed()

    def _remember_theme(self, theme: Theme) -> None:
        if theme.name != self.tutor.config.theme:
            self.tutor.configure(theme=theme.name)
