"""Pick and test the microphone and speakers, and choose the voice."""

from collections.abc import Iterable
from typing import Any

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Label, Select, Static

from pronounce.config import MODEL_VOICES
from pronounce.paths import config_file
from pronounce.practice import activities
from pronounce.practice.controller import Controller
from pronounce.practice.steps import Steps
from pronounce.tui.canvas import FLAG, QUIET, WARNING, meter
from pronounce.tui.dialog import Dialog, footer, title

SPEEDS = (0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25)
TESTS = {
    "microphone": activities.try_microphone,
    "speakers": activities.try_speakers,
    "voice": activities.hear_model,
}


class SetupScreen(Dialog):
    AUTO_FOCUS = "Select"

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self.state = controller, controller.state

    def compose(self) -> ComposeResult:
        yield title("Set-up")
        with VerticalScroll(classes="page", can_focus=False):
            with Grid(id="settings"):
                yield from self._row("Microphone", "microphone", [None])
                yield from self._row("Speakers", "speakers", [None])
                yield from self._row("Voice", "voice", MODEL_VOICES)
                yield from self._row("Speed", "speed", SPEEDS)
                yield from self._row("Keep my audio", "save_audio", [True, False])
                yield from self._row("Theme", "theme", self.app.available_themes)
                yield from self._row("ASCII only", "ascii", [True, False])
            yield Static(id="note")
        yield footer(("tab", "next"), ("enter", "change, or test"))

    def on_mount(self) -> None:
        self.controller.aside(self._list_devices)
        self.set_interval(1 / 15, self._draw_note)

    def on_unmount(self) -> None:
        if self.state.activity in TESTS.values():
            self.controller.cancel()

    def on_select_changed(self, event: Select.Changed) -> None:
        key = str(event.select.id)
        if event.select.value == getattr(self.state.config, key):
            return
        self.controller.configure(**{key: event.select.value})
        if key == "theme":
            self.app.theme = self.state.config.theme
        elif key == "ascii":
            self.app.refresh_css()
        elif key in ("microphone", "speakers"):
            self.controller.aside(Steps.check_devices)
        elif key == "voice":
            self.controller.aside(Steps.model)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.controller.start(TESTS[str(event.button.name)])

    def _row(self, label: str, key: str, choices: Iterable[Any]) -> ComposeResult:
        value = getattr(self.state.config, key)
        yield Label(label)
        yield Select(
            self._options(key, choices), value=value, allow_blank=False, id=key, compact=True
        )
        yield Button("test", name=key, compact=True) if key in TESTS else Label()

    def _options(self, key: str, choices: Iterable[Any]) -> list[tuple[Content, Any]]:
        """The choices, and whatever the config holds now."""
        values = dict.fromkeys([*choices, getattr(self.state.config, key)])
        return [(Content(_name(value)), value) for value in values]

    async def _list_devices(self, do: Steps) -> None:
        for key, names in (await do.headset(lambda headset: headset.choices())).items():
            if select := self.query_one_optional(f"#{key}", Select):
                with select.prevent(Select.Changed):
                    select.set_options(self._options(key, [None, *names]))
                    select.value = getattr(self.state.config, key)

    def _draw_note(self) -> None:
        state = self.state
        if state.controls.phase == "recording":
            note = Content.assemble(("● say something ", FLAG), meter(state.controls.level))
        elif trouble := state.problem or state.no_microphone:
            note = Content.styled(trouble, WARNING)
        elif state.controls.phase == "playing":
            note = Content("Playing…")
        else:
            note = Content.styled(f"Changes are kept in {config_file()}", QUIET)
        self.write("#note", note)


def _name(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0%}"
    return "the system's default" if value is None else str(value)
