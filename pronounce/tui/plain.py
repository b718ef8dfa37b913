"""ASCII-only mode: ARPAbet in place of IPA, and a stand-in for every other character."""

import re
import unicodedata
from collections.abc import Sequence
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


def transcribe(phones: Sequence[str], stress: int, plain: bool) -> str:
    from pronounce.text.ipa import ipa  # the text package is not needed for the first paint

    return " ".join(phones).lower() if plain else ipa(phones, stress)


def without_ipa(text: str) -> str:
    """A line of prose, with each IPA symbol in it spelt in ARPAbet."""
    from pronounce.text.phones import PHONES

    names = {transcribe([p], stress, False): p.lower() for p in PHONES for stress in (0, 1)}
    symbols = sorted((symbol for symbol in names if not symbol.isascii()), key=len, reverse=True)
    return re.sub("|".join(symbols), lambda found: names[found[0]], text)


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
