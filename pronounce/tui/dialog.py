"""A screen that covers the practice screen until escape is pressed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, cast

from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList, Static

from pronounce.deck import Deck
from pronounce.tui.canvas import hints

if TYPE_CHECKING:
    from pronounce.tui.app import PronounceApp


class Dialog(Screen[Deck | None]):
    """It may answer with a deck to practise."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss", "Back")]

    def dismiss(self, result: Deck | None = None) -> AwaitComplete:
        """Keys come in bursts, so this may be asked twice, or under another screen."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()

    def hand_over(self, screen: "Dialog") -> None:
        """Close, and open another in this one's place."""
        if (app := cast("PronounceApp", self.app)).screen is self:
            self.dismiss()
            app.show(screen)

    def write(self, selector: str, content: Content) -> None:
        """Fill a line of fixed height, unless the dialog has closed meanwhile."""
        if line := self.query_one_optional(selector, Static):
            line.update(content, layout=False)


class ListDialog(Dialog):
    """A box to type in, over a list that the arrows and enter work while the box keeps the keys."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
    ]

    def choose(self, index: int) -> None:
        raise NotImplementedError

    def offer(self, options: Iterable[Content], highlighted: int = 0) -> None:
        if choices := self.query_one_optional(OptionList):
            choices.set_options(options)
            choices.highlighted = highlighted if choices.option_count else None

    @property
    def highlighted(self) -> int | None:
        choices = self.query_one_optional(OptionList)
        return choices.highlighted if choices else None

    def action_move(self, step: int) -> None:
        if (index := self.highlighted) is not None:
            choices = self.query_one(OptionList)
            choices.highlighted = (index + step) % choices.option_count

    def on_input_submitted(self) -> None:
        if self.highlighted is not None and self.app.screen is self:
            self.choose(self.highlighted)

    def on_option_list_option_selected(self) -> None:
        ListDialog.on_input_submitted(self)


def heading(text: str) -> Content:
    return Content.assemble(("pronounce", "bold"), f" · {text}")


def title(text: str) -> Static:
    return Static(heading(text), classes="title")


def footer(*pairs: tuple[str, str], back: str = "back") -> Static:
    return Static(hints(*pairs, ("esc", back)), classes="hints")
