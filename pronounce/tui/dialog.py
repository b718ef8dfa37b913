"""A screen that covers the practice screen until escape is pressed."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from pronounce.practice.decks import Deck
from pronounce.tui.canvas import hints


class Dialog(Screen[Deck | None]):
    """It may answer with a deck to practise."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss", "Back")]


def title(text: str) -> Static:
    return Static(Content.assemble(("pronounce", "bold"), f" · {text}"), classes="title")


def footer(*pairs: tuple[str, str]) -> Static:
    return Static(hints(*pairs, ("esc", "back")), classes="hints")
