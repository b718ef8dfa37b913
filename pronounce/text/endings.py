"""The regular endings, whose sounds depend on the sound before them."""

from pronounce.text.phones import Sounds, bare
from pronounce.text.tables import words

_HISSING = words("S Z SH ZH CH JH")
_VOICELESS = words("P T K F TH S SH CH")


def with_s(stem: Sounds) -> Sounds:
    last = bare(stem[-1])
    return stem + (("IH0", "Z") if last in _HISSING else ("S",) if last in _VOICELESS else ("Z",))


def with_ed(stem: Sounds) -> Sounds:
    last = bare(stem[-1])
    return stem + (("IH0", "D") if last in ("T", "D") else ("T",) if last in _VOICELESS else ("D",))
