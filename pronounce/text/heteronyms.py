"""Which reading of a heteronym fits its sentence, by part of speech and by the words near it."""

import re
from collections.abc import Sequence

from pronounce.text.heteronym_list import Sense, senses
from pronounce.text.phones import Sounds
from pronounce.text.tokens import Token

PLAUSIBLE = 0.08
"""A sense that is at least this likely is accepted, so that doubt never faults a speaker."""
_CUE_WEIGHT = 25.0
_MOST_CUES = 2
_REACH = 12
_PAST_TIME = re.compile(
    r"\b(yesterday|ago|last (night|week(end)?|month|year|spring|summer|fall|winter|\w+day))\b"
)


def is_heteronym(key: str) -> bool:
    return len(senses(key)) > 1


def fitting_sounds(tokens: Sequence[Token], at: int) -> tuple[Sounds, ...]:
    """The likeliest first. There are none for a word that is not in the list."""
    found = senses(tokens[at].key)
    if len(found) > 1 and len(tokens) > 1:
        found = tuple(sense for sense, chance in weighed(tokens, at) if chance >= PLAUSIBLE)
    return tuple(sounds for sense in found for sounds in sense.sounds)


def weighed(tokens: Sequence[Token], at: int) -> list[tuple[Sense, float]]:
    """Each sense with its probability, the likeliest first."""
    from pronounce.text.tagger import tag_chances  # NumPy and the weights, only when needed

    found = senses(tokens[at].key)
    near, at = _sentence(tokens, at)
    chances = tag_chances(near, at, {tag for sense in found for tag in sense.shares})
    cues = _cues(near, at)
    weights = [
        sum(chances[tag] * share for tag, share in sense.shares.items())
        * _CUE_WEIGHT ** min(len(cues & sense.cues), _MOST_CUES)
        for sense in found
    ]
    pairs = ((sense, weight / sum(weights)) for sense, weight in zip(found, weights, strict=True))
    return sorted(pairs, key=lambda pair: -pair[1])


def _sentence(tokens: Sequence[Token], at: int) -> tuple[Sequence[Token], int]:
    """The words within reach in the same sentence, and the word's place among them."""
    start = end = at
    while start > max(at - _REACH, 0) and tokens[start - 1].pause not in (".", "?", "!"):
        start -= 1
    while end < min(at + _REACH, len(tokens) - 1) and tokens[end].pause not in (".", "?", "!"):
        end += 1
    return tokens[start : end + 1], at - start


def _cues(near: Sequence[Token], at: int) -> set[str]:
    cues = {"CAPITAL"} if at and near[at].text.istitle() else set()
    if _PAST_TIME.search(" ".join(token.key for token in near)):
        cues.add("PAST")
    for token in near[max(at - 6, 0) : at + 7]:
        stem = re.sub(r"(?:ing|ed|es)$", "", token.key)
        cues |= {token.key, token.key.removesuffix("s"), stem, f"{stem}e"}
    return cues
