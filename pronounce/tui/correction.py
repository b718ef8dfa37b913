"""Correct a word: choose a reading, type one, say it, or have it ignored."""

from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from pronounce.errors import InputError
from pronounce.practice.controller import Controller
from pronounce.practice.correction import IGNORE, Correction, Reading
from pronounce.practice.session import Exercise, arpabet
from pronounce.practice.steps import Activity, Steps
from pronounce.tui.canvas import FLAG, QUIET, WARNING, meter
from pronounce.tui.dialog import ListDialog, footer, title
from pronounce.wording.sounds import syllable_sounds

ABOUT = "Your choice is kept in My words. It is used each time you meet this word."


class Choice(NamedTuple):
    label: Content
    activity: Activity
    reading: Reading | None = None


class CorrectionScreen(ListDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "hear", priority=True)]

    def __init__(self, controller: Controller, exercise: Exercise, then: Activity) -> None:
        """For the word under that exercise's cursor. `then` follows a correction."""
        super().__init__()
        self.controller, self.state = controller, controller.state
        self.then = then
        self.word = exercise.expected[exercise.word]
        self.correction = Correction(exercise.sentence, exercise.word, self.word.text)
        self.known: list[Reading] = []
        self.heard: Reading | None = None
        self.typed: Reading | None = None
        self.mistake: str | None = None
        """Why what is typed cannot be read."""
        self.choices: list[Choice] = []

    def compose(self) -> ComposeResult:
        yield title(f"How do you say {self.word.text}?")
        with Vertical(classes="page"):
            yield Input(
                placeholder="Choose below, or type the sounds: SHOW-ming, IPA or ARPAbet",
                compact=True,
                max_length=200,
            )
            yield OptionList()
            yield Static(id="about")
        yield footer(("↑↓", "choose"), ("tab", "hear it"), ("enter", "use it"))

    def on_mount(self) -> None:
        self.state.problem = None
        self.controller.aside(self._look_up)
        self.set_interval(1 / 15, lambda: self.write("#about", self._note()))

    def on_unmount(self) -> None:
        if self.state.activity == self._say:
            self.controller.cancel()

    def on_input_changed(self, event: Input.Changed) -> None:
        self.typed = self.mistake = self.state.problem = None
        try:
            if event.value.strip():
                self.typed = self.correction.typed(event.value)
        except InputError as error:
            self.mistake = str(error)
        self._offer()

    def choose(self, index: int) -> None:
        if self.state.controls.phase == "recording":
            self.state.controls.stop()
        else:
            self.controller.start(self.choices[index].activity)

    def action_hear(self) -> None:
        reading = None if self.highlighted is None else self.choices[self.highlighted].reading
        if reading and self.state.controls.phase != "recording":
            self.controller.start(partial(self.correction.play, reading))

    def _offer(self) -> None:
        """What the learner has just given comes first. A mistyped word leaves nothing to choose."""
        in_use = "a guess" if self.word.guessed else "in use now"
        now = " ".join(arpabet(self.word))
        readings = [(self.typed, "what you typed"), (self.heard, "what was heard")]
        readings += [(known, in_use * (known.phones == now)) for known in self.known]
        self.choices = [self._choice(reading, note) for reading, note in readings if reading]
        self.choices += [
            Choice(Content("Say it into the microphone"), self._say),
            Choice(Content("Do not check this word"), partial(self._save, IGNORE)),
            Choice(Content("Forget my correction"), partial(self._save, None)),
        ]
        self.offer(choice.label for choice in self.choices if not self.mistake)

    def _choice(self, reading: Reading, note: str) -> Choice:
        sounds = "·".join(syllable_sounds(reading.word, self.state.config.ascii))
        label = Content.assemble(f"{sounds:<32} ", (note, QUIET))
        return Choice(label, partial(self._save, reading.entry), reading)

    def _note(self) -> Content:
        controls = self.state.controls
        if controls.phase == "recording":
            return Content.assemble((f"● say {self.word.text} ", FLAG), meter(controls.level))
        if trouble := self.mistake or self.state.problem:
            return Content.styled(trouble, WARNING)
        return Content.styled(ABOUT, QUIET)

    async def _look_up(self, do: Steps) -> None:
        self.known = await self.correction.known_readings()
        self._offer()

    async def _say(self, do: Steps) -> None:
        self.heard, self.typed = await self.correction.said(do), None
        self._offer()
        self.controller.start(partial(self.correction.play, self.heard))

    async def _save(self, entry: str | None, do: Steps) -> None:
        await self.correction.save(entry, do)
        self.dismiss()
        self.controller.start(self.then)
