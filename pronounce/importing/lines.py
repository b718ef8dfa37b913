"""From subtitles, which are cut to fit a screen, to whole sentences with rough times."""

import html
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pronounce.errors import InputError
from pronounce.practice.deck_format import sayable, tidy
from pronounce.talks.splitting import split_lines
from pronounce.text import read_script
from pronounce.text.function_words import FUNCTION_WORDS
from pronounce.text.tokens import fold

LONGEST_PAUSE = 3.0
SLOWEST_WORD = 1.5
"""Seconds. A caption may stay on the screen long after it was said."""
SAMPLED_LINES = 40
MOST_GUESSED = 0.35
FEWEST_FUNCTION_WORDS = 0.1
WORDS_TO_TELL = 50

_TAG = re.compile(r"</?[a-zA-Z\d][^<>]*>")
_UNSPOKEN = re.compile(
    r"""\[[^\[\]]*\] | \([^()]*\) | (?<!\S)\*[^*]+\*(?!\S)  # sound effects
    | [♪♫][^♪♫]*[♪♫]* | ^[- ]*\#(?!\d).*  # singing""",
    re.VERBOSE | re.MULTILINE,
)
_DASH = re.compile(r"^(?:[-‐–—]+|>>+)\s*|(?<=[.?!…])\s+[-‐–—]\s*(?=[A-Z])|\s>>+\s*")
_SPEAKER = re.compile(r"^\s*((?:[A-Z][\w.'’-]*)(?: [A-Z\d#][\w.'’-]*){0,2})? ?:(?:\s+|$)")
_LEADING_DOTS = re.compile(r"^(?:\.{2,}|…)(?=\w)")
_TRAILING_DOTS = re.compile(r"(?<=\w)(?:\.{2,}|…)$")


class Cue(NamedTuple):
    """Text, and the seconds between which it is shown."""

    start: float
    end: float
    text: str


Line = Cue
"""A sentence, and about when it is said."""


def lines_of(cues: Sequence[Cue]) -> list[Line]:
    lines = []
    for turn in _turns(sorted(cues, key=lambda cue: cue.start)):
        # Counted in letters, as a sentence may end inside "home.It".
        ends, at = [*accumulate(len(word.text) for word in turn)], 0
        for text in split_lines(" ".join(word.text for word in turn)):
            first = turn[bisect_right(ends, at)]
            at += len(text.replace(" ", ""))
            if sayable(text):
                lines.append(Line(first.start, turn[bisect_left(ends, at)].end, text))
    return sorted(lines, key=lambda line: line.start)


def is_english(lines: Sequence[Line]) -> bool:
    """Most of its words are in the dictionary, and English's own little words are among them."""
    known, small, count = 0, 0, 0
    for line in lines[:: len(lines) // SAMPLED_LINES + 1]:
        try:
            words = read_script(line.text).words
        except InputError:  # another alphabet
            count += len(line.text.split())
            continue
        count += len(words)
        known += sum(not word.guessed for word in words)
        small += sum(fold(word.text) in FUNCTION_WORDS for word in words)
    has_grammar = count < WORDS_TO_TELL or small >= FEWEST_FUNCTION_WORDS * count
    return known > (1 - MOST_GUESSED) * count and has_grammar


def _turns(cues: Sequence[Cue]) -> Iterator[list[Cue]]:
    """The words that one speaker says without a long pause, each as a cue of its own."""
    spoken = [*_spoken_rows(cues)]
    parts = (part for _, rows in spoken for row in rows for part in _DASH.split(row))
    labels = Counter(label[1] for part in parts if (label := _SPEAKER.match(part)))
    # "Remember: ..." is said, but "JOHN:" is not, and nor is a "John:" that keeps coming.
    speakers = {name for name, times in labels.items() if not name or name.isupper() or times > 1}
    turn: list[Cue] = []
    for cue, rows in spoken:
        for number, (is_new, word) in enumerate(_timed_words(cue, rows, speakers)):
            if turn and (is_new or word.start - turn[-1].end > LONGEST_PAUSE):
                yield turn
                turn = []
            # Between captions, dots only tell the reader that the sentence goes on.
            text = word.text if number else _LEADING_DOTS.sub("", word.text)
            if not number and turn and not text[0].isupper():
                turn[-1] = turn[-1]._replace(text=_TRAILING_DOTS.sub("", turn[-1].text))
            turn.append(word._replace(text=text))
    if turn:
        yield turn


def _spoken_rows(cues: Sequence[Cue]) -> Iterator[tuple[Cue, list[str]]]:
    shown: list[str] = []
    until = -1.0
    for cue in cues:
        text = _UNSPOKEN.sub(" ", html.unescape(_TAG.sub("", cue.text)))
        rows = [row for row in map(tidy, text.splitlines()) if sayable(row)]
        # Automatic captions scroll, so each repeats the last row of the one before.
        is_repeat = bool(rows) and cue.start <= until and rows[:1] == shown[-1:]
        yield cue, rows[is_repeat:]
        shown, until = rows, cue.end


def _timed_words(cue: Cue, rows: Sequence[str], speakers: set[str]) -> list[tuple[bool, Cue]]:
    """The cue's time shared out by letters, and whether each word starts a new speaker's turn."""
    words: list[tuple[bool, str]] = []
    is_new = False
    for row in rows:
        for number, part in enumerate(_DASH.split(row)):
            is_new |= number > 0
            if (label := _SPEAKER.match(part)) and label[1] in speakers:
                is_new, part = True, part[label.end() :]
            for word in part.split():
                words.append((is_new, word))
                is_new = False
    letters = [0, *accumulate(len(word) + 1 for _, word in words)]
    length = min(max(cue.end - cue.start, 0), SLOWEST_WORD * (len(words) + 1))
    times = [cue.start + length * count / max(letters[-1], 1) for count in letters]
    return [
        (is_new, Cue(start, end, word))
        for (is_new, word), (start, end) in zip(words, pairwise(times), strict=True)
    ]
