"""A grid of styled characters, and the styles that every drawing shares."""

from collections.abc import Sequence
from itertools import groupby

from textual.content import Content

MODEL = "$text-primary"
FLAG = "$flag"
GOOD = "$text-success"
WARNING = "$text-warning"
QUIET = "dim"
BLOCKS = " ▁▂▃▄▅▆▇█"


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        """Whatever falls outside the canvas is left out."""
        for column, character in enumerate(text, x):
            if 0 <= column < self.width and 0 <= y < self.height:
                self._cells[y][column] = character, style

    def bar(self, x: int, bottom: int, rows: int, share: float, style: str) -> None:
        """A column that fills that share of so many rows, and is never invisible."""
        eighths = max(1, round(share * rows * 8))
        for row in range((eighths + 7) // 8):
            self.write(x, bottom - row, BLOCKS[min(8, eighths - row * 8)], style)

    def content(self) -> Content:
        return lines(
            [
                Content.assemble(
                    *(
                        ("".join(character for character, _ in run), style)
                        for style, run in groupby(row, key=lambda cell: cell[1])
                    )
                )
                for row in self._cells
            ]
        )


def lines(rows: Sequence[Content]) -> Content:
    return Content("\n").join(rows)


def hints(*pairs: tuple[str, str]) -> Content:
    """A row of keys, each with what it does."""
    return Content("   ").join(
        Content.assemble((key, "bold"), (f" {label}", QUIET)) for key, label in pairs
    )


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def meter(level: float, width: int = 20) -> str:
    filled = round(level * width)
    return "█" * filled + "·" * (width - filled)
