"""Choose what to practise: a deck, or a sentence of one's own."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from pronounce.errors import InputError
from pronounce.practice.decks import Deck, decks_folder, typed_deck
from pronounce.tui.canvas import QUIET, WARNING
from pronounce.tui.dialog import Dialog, footer, title


class DeckScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
    ]

    def __init__(self, decks: list[Deck], problems: list[str], current: Deck) -> None:
        super().__init__()
        self.decks = self.matching = decks
        self.problems = problems
        self.current = current

    def compose(self) -> ComposeResult:
        yield title("Decks")
        with Vertical(classes="page"):
            yield Input(placeholder="Type to search", compact=True)
            yield OptionList(*map(_option, self.decks))
            yield Static(id="about")
            for problem in self.problems:
                yield Static(Content.styled(problem, WARNING))
        yield footer(("↑↓", "choose"), ("enter", "open"))

    def on_mount(self) -> None:
        here = self.decks.index(self.current) if self.current in self.decks else 0
        self.query_one(OptionList).highlighted = here

    def action_move(self, step: int) -> None:
        options = self.query_one(OptionList)
        if self.matching:
            options.highlighted = ((options.highlighted or 0) + step) % len(self.matching)

    def on_input_changed(self, event: Input.Changed) -> None:
        wanted = event.value.casefold()
        self.matching = [d for d in self.decks if wanted in f"{d.title} {d.source}".casefold()]
        options = self.query_one(OptionList).set_options(map(_option, self.matching))
        options.highlighted = 0 if self.matching else None
        if not self.matching:
            hint = f"No such deck. Add your own as a .txt file in {decks_folder()}"
            self.query_one("#about", Static).update(Content.styled(hint, QUIET))

    def on_input_submitted(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index < len(self.matching):
            deck = self.matching[event.option_index]
            about = Content.assemble(deck.description, "\n", (deck.sentences[0].text, QUIET))
            self.query_one("#about", Static).update(about)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self.matching[event.option_index])


def _option(deck: Deck) -> Content:
    return Content.assemble(f"{deck.title:<48}", (f"{len(deck.sentences):>5}", QUIET))


class SentenceInput(Input):
    def on_paste(self, event: events.Paste) -> None:
        """Input alone would keep only the first line."""
        event.prevent_default().stop()
        self.replace(" ".join(event.text.split()), *self.selection)


class TypingScreen(Dialog):
    def compose(self) -> ComposeResult:
        yield title("Your own sentence")
        with Vertical(classes="page"):
            yield SentenceInput(placeholder="Type or paste some English", compact=True)
            yield Static(id="about")
        yield footer(("enter", "practise it"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.dismiss(typed_deck(event.value))
        except InputError as error:
            self.query_one("#about", Static).update(Content.styled(str(error), WARNING))
