"""ASCII-only mode: a stand-in for every character that the wording has not already replaced."""

import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

STAND_INS = dict(
    zip(
        "▁▂▃▄▅▆▇█▔·•●○▲▼←→↑↓…’‘“”–—ˈˌ✓▶▊▎",
        "_.:-=+*#-.**o+-<>^v.''\"\"--',v>||",
        strict=True,
    )
)


class AsciiOnly(LineFilter):
    """The last step before the terminal, so that Textual's own borders are covered too."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text=_ascii(segment.text))
            for segment in segments
        ]


def _ascii(text: str) -> str:
    return "".join(map(_stand_in, text))


@cache
def _stand_in(character: str) -> str:
    """Of the same width, so that nothing moves."""
    base = unicodedata.normalize("NFD", character)[0]
    if character in STAND_INS or base.isascii():
        return STAND_INS.get(character, base)
    name = unicodedata.name(character, "")
    if name.startswith("BOX DRAWINGS"):
        return "+" if " AND " in name or "ARC" in name else "|" if "VERTICAL" in name else "-"
    return (" " if "BLOCK" in name or cell_len(character) > 1 else "?") * cell_len(character)
