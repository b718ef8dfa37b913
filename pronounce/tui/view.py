"""What the widgets of the practice screen have in common."""

from textual.widget import Widget

from pronounce.practice.session import Exercise
from pronounce.practice.state import State


class View(Widget):
    """Draws the exercise on the screen, and changes nothing."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "View { text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    @property
    def exercise(self) -> Exercise:
        return self.state.exercise

    def redraw(self) -> None:
        """Called when the exercise has changed."""
        self.refresh()
