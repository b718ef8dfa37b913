"""Before a new talk is practised: the words whose sounds are a guess."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from pronounce.practice import activities
from pronounce.practice.controller import Controller
from pronounce.practice.run_through import guessed_words
from pronounce.practice.session import Exercise, drill_of
from pronounce.practice.steps import Steps
from pronounce.tui.canvas import QUIET, WARNING
from pronounce.tui.correction import CorrectionScreen
from pronounce.tui.dialog import ListDialog, footer, title
from pronounce.tui.sentence import transcription

ABOUT = "These words are not in the dictionary, so their sounds are a guess. Correct them now, or "
ABOUT += "later. Until then they are not scored.\n"


class GuessesScreen(ListDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "hear", priority=True)]

    def __init__(self, controller: Controller, guesses: list[Exercise]) -> None:
        super().__init__()
        self.controller, self.state, self.guesses = controller, controller.state, guesses

    def compose(self) -> ComposeResult:
        yield title(f"{self.state.session.deck.title} · new words")
        with Vertical(classes="page"):
            yield Static(ABOUT)
            yield OptionList()
            yield Static(id="about")
        yield footer(("↑↓", "choose"), ("tab", "hear it"), ("enter", "correct it"), back="begin")

    def on_mount(self) -> None:
        self._offer()
        self.set_interval(0.2, lambda: self.write("#about", self._note()))

    def choose(self, index: int) -> None:
        if index == len(self.guesses):
            self.dismiss()
        else:
            self.app.push_screen(CorrectionScreen(self.controller, self.guesses[index], self._look))

    def action_hear(self) -> None:
        if guess := self._chosen():
            alone = drill_of(guess.expected[guess.word])
            self.controller.start(partial(activities.hear_sentence, alone))

    def _chosen(self) -> Exercise | None:
        return dict(enumerate(self.guesses)).get(self.highlighted or 0)

    def _note(self) -> Content:
        if self.state.problem:
            return Content.styled(self.state.problem, WARNING)
        return Content.styled(guess.sentence.text if (guess := self._chosen()) else "", QUIET)

    async def _look(self, do: Steps) -> None:
        self.guesses = await guessed_words(self.state.session.deck, do)
        self._offer()
        if not self.guesses:
            self.dismiss()

    def _offer(self) -> None:
        words = [guess.expected[guess.word] for guess in self.guesses]
        plain = self.state.config.ascii
        rows = [Content.assemble(f"{word.text:<24} ", transcription(word, plain)) for word in words]
        self.offer([*rows, Content("Begin to practise")], min(self.highlighted or 0, len(rows)))
