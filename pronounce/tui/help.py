"""Every key, and how to read the screen."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pronounce.tui.canvas import FLAG, MODEL, QUIET, WARNING, lines
from pronounce.tui.dialog import Dialog, footer, title
from pronounce.tui.keys import GROUPS

LEGEND = Content.assemble(
    ("^^^", FLAG),
    " differs from the model   ",
    ("xxx", FLAG),
    " not heard   ",
    ("+++", FLAG),
    " added   ",
    ("???", WARNING),
    " a guess\nˈ stressed   ",
    ("*", MODEL),
    " the model   ",
    ("~~~", WARNING),
    " unsure   Done: no flags, and close to the model",
)


class HelpScreen(Dialog):
    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__()
        self.labels = labels

    def compose(self) -> ComposeResult:
        yield title("Help")
        with VerticalScroll(classes="page"):
            with Horizontal(classes="columns"):
                yield self._column(("Speak", "Listen", "Look"))
                yield self._column(("Move", "Go to"))
            yield Static(LEGEND)
        yield footer(("ctrl+p", "find any command"))

    def _column(self, groups: Sequence[str]) -> Static:
        rows = []
        for group in groups:
            rows.append(Content.styled(group, QUIET))
            rows += [
                Content.assemble((f"{self.labels[name]:>7}", "bold"), f"  {key.help}")
                for name, key in GROUPS[group].items()
            ]
            rows.append(Content())
        return Static(lines(rows))
