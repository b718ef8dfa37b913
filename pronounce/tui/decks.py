"""Choose what to practise: a deck, or a sentence of one's own."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from pronounce.errors import InputError
from pronounce.practice.decks import Deck, decks_folder, typed_deck
from pronounce.tui.canvas import QUIET, WARNING
from pronounce.tui.dialog import Dialog, ListDialog, footer, title


class DeckScreen(ListDialog):
    def __init__(self, decks: list[Deck], problems: list[str], current: Deck) -> None:
        super().__init__()
        self.decks = self.matching = decks
        self.problems = problems
        self.current = current

    def compose(self) -> ComposeResult:
        yield title("Decks")
        with Vertical(classes="page"):
            yield Input(placeholder="Type to search", compact=True)
            yield OptionList()
            yield Static(id="about")
            for problem in self.problems:
                yield Static(Content.styled(problem, WARNING))
        yield footer(("↑↓", "choose"), ("enter", "open"))

    def on_mount(self) -> None:
        here = self.decks.index(self.current) if self.current in self.decks else 0
        self.offer(map(_option, self.decks), here)

    def on_input_changed(self, event: Input.Changed) -> None:
        wanted = event.value.casefold()
        self.matching = [d for d in self.decks if wanted in f"{d.title} {d.source}".casefold()]
        self.offer(map(_option, self.matching))
        if not self.matching:
            hint = f"No such deck. Add your own as a .txt file in {decks_folder()}"
            self.write("#about", Content.styled(hint, QUIET))

    def on_option_list_option_highlighted(self) -> None:
        if self.highlighted is not None:
            deck = self.matching[self.highlighted]
            first = deck.sentences[0].text
            self.write("#about", Content.assemble(deck.description, "\n", (first, QUIET)))

    def choose(self, index: int) -> None:
        self.dismiss(self.matching[index])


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
            self.write("#about", Content.styled(str(error), WARNING))
