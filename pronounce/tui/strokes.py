"""Unbroken lines on a canvas: in Braille, with eight dots to a cell, or in ASCII."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pronounce.tui.canvas import Canvas

DOTS_ACROSS, DOTS_DOWN = 2, 4
_BLANK = 0x2800
_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class Stroke(NamedTuple):
    depths: Sequence[float | None]
    """From 0 at the top to 1 at the bottom, two for each column. None lifts the pen."""
    style: str
    thick: bool
    """So that two lines are told apart without colour."""


def draw_braille(canvas: Canvas, left: int, rows: int, strokes: Sequence[Stroke]) -> None:
    """Where lines share a cell, it has the dots of all and the style of the last."""
    cells: dict[tuple[int, int], int] = {}
    for depths, style, thick in strokes:
        for x, top, bottom, _ in _columns(depths, rows * DOTS_DOWN - 1):
            for y in range(top, bottom + 1 + thick):
                cell = left + x // DOTS_ACROSS, y // DOTS_DOWN
                cells[cell] = cells.get(cell, _BLANK) | _BITS[y % DOTS_DOWN][x % DOTS_ACROSS]
                canvas.write(*cell, chr(cells[cell]), style)


def draw_ascii(canvas: Canvas, left: int, rows: int, strokes: Sequence[Stroke]) -> None:
    """A thin line is drawn with slopes, a thick one with #, and a cell of both as =."""
    taken: set[tuple[int, int]] = set()
    for depths, style, thick in strokes:
        for x, top, bottom, slope in _columns(depths[::DOTS_ACROSS], rows):
            thin = "-" if not slope else "/" if slope < 0 else "\\"
            for y in range(top, bottom + 1):
                mark = "=" if (x, y) in taken else "#" if thick else thin
                canvas.write(left + x, y, mark, style)
                taken.add((x, y))


def _columns(depths: Sequence[float | None], steps: int) -> Iterator[tuple[int, int, int, int]]:
    """Each column's x, its top and bottom step, and its move. It touches the one before."""
    before = None
    for x, depth in enumerate(depths):
        y = None if depth is None else round(depth * (steps - 1))
        if y is not None:
            move = 0 if before is None else y - before
            near = y - move + (move > 0) - (move < 0)
            yield x, min(y, near), max(y, near), move
        before = y
