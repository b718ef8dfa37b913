"""A token read aloud is a row of plain words: "$5" is "five dollars"."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import NamedTuple, TypeVar

from pronounce.text.tokens import fold

MAX_READINGS = 8

T = TypeVar("T")


class Part(NamedTuple):
    letters: str
    """What the screen shows."""
    key: str
    """The word to look up; a letter's name is the letter and a full stop."""


Reading = tuple[Part, ...]


def combinations(choices: Sequence[Sequence[tuple[T, ...]]], limit: int) -> list[tuple[T, ...]]:
    """Ways to take one of each choice and join them, those nearest to the usual way first."""
    if len(choices) == 1:
        return list(dict.fromkeys(choices[0]))[:limit]
    usual = [choice[0] for choice in choices]
    one_change = (
        [*usual[:index], choice[rank], *usual[index + 1 :]]
        for rank in range(1, limit)
        for index, choice in enumerate(choices)
        if rank < len(choice)
    )
    picks = [usual, *islice(one_change, limit), *islice(product(*choices), limit)]
    joined = (tuple(item for each in pick for item in each) for pick in picks)
    return list(dict.fromkeys(joined))[:limit]


def parts(phrase: str | Iterable[str]) -> Reading:
    keys = phrase.split() if isinstance(phrase, str) else phrase
    return tuple(Part(key.rstrip("."), key) for key in keys)


def spelled(text: str) -> Reading:
    return tuple(
        Part(match[0], fold(match[1])[:1] + ".") for match in re.finditer(r"([^\W\d_])[\W_]*", text)
    )


def with_ending(reading: Reading, letters: str) -> Reading:
    """With a plural or possessive s."""
    return (*reading[:-1], Part(reading[-1].letters + letters, reading[-1].key + "'s"))
