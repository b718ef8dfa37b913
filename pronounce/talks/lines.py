"""A talk's lines as the one text that the history keeps, and back."""

from collections.abc import Sequence
from itertools import zip_longest

from pronounce.deck import Sentence


def as_one(lines: Sequence[Sentence]) -> Sentence:
    phones = "\n".join(line.phones or "" for line in lines).rstrip("\n")
    return Sentence("\n".join(line.text for line in lines), phones=phones or None)


def as_lines(talk: Sentence) -> list[Sentence]:
    pairs = zip_longest(talk.text.split("\n"), (talk.phones or "").split("\n"))
    return [Sentence(text, phones=phones or None) for text, phones in pairs]
