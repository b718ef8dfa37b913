"""A paragraph as the lines to practise: whole sentences, unless one is too long for a breath."""

from collections.abc import Iterator

MOST_WORDS = 40
FEWEST_WORDS = 5
_BREAKS = (".?!", ";:—–", ",")
"""The best places to cut a long sentence come first."""
_JOINING_WORDS = frozenset(("and", "but", "or", "so", "because", "which", "when", "while"))


def split_sentences(text: str) -> list[str]:
    """They hold all of the text but its spaces."""
    from sentencex import segment

    return [one.strip() for one in segment("en", " ".join(text.split())) if one.strip()]


def split_lines(paragraph: str) -> list[str]:
    return [" ".join(part) for one in split_sentences(paragraph) for part in _parts(one.split())]


def _parts(words: list[str]) -> Iterator[list[str]]:
    start = 0
    while len(words) - start > MOST_WORDS:
        middle = start + min(MOST_WORDS, (len(words) - start) // 2)
        places = range(start + FEWEST_WORDS, min(start + MOST_WORDS, len(words) - FEWEST_WORDS) + 1)
        _, _, cut = min((_awkwardness(words, at), abs(at - middle), at) for at in places)
        yield words[start:cut]
        start = cut
    yield words[start:]


def _awkwardness(words: list[str], at: int) -> int:
    """Of a cut before that word."""
    unmarked = len(_BREAKS) + (words[at] not in _JOINING_WORDS)
    return next((n for n, marks in enumerate(_BREAKS) if words[at - 1][-1] in marks), unmarked)
