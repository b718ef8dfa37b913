"""Choose what to practise: a deck, or a sentence or talk of one's own."""

import os
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from pronounce.audio.formats import AUDIO_SUFFIXES
from pronounce.errors import InputError, PronounceError
from pronounce.practice.background import off_loop
from pronounce.practice.controller import Controller
from pronounce.practice.decks import Deck, decks_folder
from pronounce.tui.canvas import QUIET, WARNING
from pronounce.tui.dialog import Dialog, ListDialog, footer, title
from pronounce.wording.counts import counted

ABOUT_TALKS = "\nA longer text is split into sentences, and saved as a deck."


class OwnMaterial(Dialog):
    """One key from the files."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "files", priority=True)]

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def action_files(self) -> None:
        from pronounce.tui.files import FileScreen

        self.hand_over(FileScreen(self.controller))


class DeckScreen(OwnMaterial, ListDialog):
    def __init__(self, controller: Controller, decks: list[Deck], problems: list[str]) -> None:
        super().__init__(controller)
        self.decks = self.matching = decks
        self.problems = problems
        self.current = controller.state.session.deck

    def compose(self) -> ComposeResult:
        yield title("Decks")
        with Vertical(classes="page"):
            yield Input(placeholder="Type to search", compact=True)
            yield OptionList()
            yield Static(id="about")
            for problem in self.problems:
                yield Static(Content.styled(problem, WARNING))
        yield footer(("↑↓", "choose"), ("enter", "open"), ("tab", "make a deck from a file"))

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
    """One line, which remembers the line breaks of what was pasted into it."""

    _pasted = ""

    def on_paste(self, event: events.Paste) -> None:
        """Input alone would keep only the first line."""
        event.prevent_default().stop()
        self._pasted = event.text
        self.replace(" ".join(event.text.split()), *self.selection)

    @property
    def text(self) -> str:
        flat = " ".join(self._pasted.split())
        return self.value.replace(flat, self._pasted.strip(), 1) if flat else self.value


class TypingScreen(OwnMaterial):
    def compose(self) -> ComposeResult:
        yield title("Your own sentence or talk")
        with Vertical(classes="page"):
            yield SentenceInput(placeholder="Type or paste some English", compact=True)
            yield Static(Content.styled(ABOUT_TALKS, QUIET), id="about")
        yield footer(("enter", "practise it"), ("tab", "open a file"))

    def on_input_changed(self, event: Input.Changed) -> None:
        words = counted(len(event.value.split()), "word")
        self.write("#about", Content.styled(words + ABOUT_TALKS, QUIET))

    @work(exclusive=True)
    async def on_input_submitted(self) -> None:
        try:
            self.dismiss(await off_loop(partial(_deck_of, self.query_one(SentenceInput).text)))
        except PronounceError as error:
            self.write("#about", Content.styled(str(error), WARNING))


def _deck_of(typed: str) -> Deck:
    """A file that is dragged into the box leaves its path there."""
    from pronounce.practice.talk_decks import deck_from_file, deck_from_text
    from pronounce.tui.files import typed_path

    path = Path(typed_path(typed))
    if path.suffix and os.path.isfile(path):  # noqa: PTH113 (Path's fails on a long text)
        if path.suffix.lower() in AUDIO_SUFFIXES:
            raise InputError("To make a deck from audio or video, press tab.")
        return deck_from_file(path)
    return deck_from_text(typed)
