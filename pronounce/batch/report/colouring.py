"""A text as it was given, punctuation and all, in pieces that carry the result's marks."""

from collections.abc import Iterator
from typing import NamedTuple

from pronounce.scoring.result import Insertion, Result, WordResult
from pronounce.wording import words

_KINDS = {
    words.FLAG_MARK: "flagged",
    words.OMITTED_MARK: "omitted",
    words.GUESS_MARK: "guessed",
    words.UNSURE_MARK: "unsure",
}


class Piece(NamedTuple):
    text: str
    kind: str | None = None
    """Its class in the style sheet."""


def coloured(result: Result) -> Iterator[Piece]:
    if result.status != "ok" or not result.words:
        yield Piece(result.text or "")
        return
    tokens = iter(_tokens(result))
    for place, part in enumerate(words.in_spoken_order(result.words, result.insertions)):
        if place:
            yield Piece(" ")
        if isinstance(part, Insertion):
            yield Piece(words.insertion_label(part), "extra" if part.kind == "word" else "aside")
            continue
        before, found, after = next(tokens).partition(part.text)
        yield Piece(before if found else "")
        yield from _word(part)
        yield Piece(after)


def _tokens(result: Result) -> list[str]:
    """Each word with the punctuation around it."""
    tokens: list[str] = []
    loose = ""
    for token in (result.text or "").split():
        if any(map(str.isalnum, token)):
            tokens.append(loose + token)
            loose = ""
        else:
            loose += f"{token} "
    if len(tokens) != len(result.words):
        return [word.text for word in result.words]
    tokens[-1] += f" {loose}".rstrip()
    return tokens


def _word(word: WordResult) -> Iterator[Piece]:
    kinds = [_KINDS.get(mark, "good") for mark in words.syllable_marks(word)]
    letters = [syllable.text for syllable in word.syllables]
    if len(set(kinds)) > 1 and "".join(letters) == word.text:
        yield from map(Piece, letters, kinds)
    else:  # "1999" has no letters for each of its syllables
        yield Piece(word.text, next((kind for kind in kinds if kind != "good"), "good"))
