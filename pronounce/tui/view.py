"""What the widgets of the practice screen have in common."""

from textual.widget import Widget

from pronounce.practice.session import Exercise
from pronounce.practice.tutor import Tutor


class View(Widget):
    """Draws part of the tutor's state, and keeps none of its own."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "View { text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, tutor: Tutor) -> None:
        super().__init__()
        self.tutor = tutor

    @property
    def exercise(self) -> Exercise:
        return self.tutor.session.exercise
