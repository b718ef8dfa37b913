"""Make a deck of a talk, and keep it among the learner's own."""

import re
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from pronounce.deck import Deck, Sentence
from pronounce.errors import InputError, SetupError
from pronounce.files import write_whole
from pronounce.practice.deck_format import (
    CAPITAL_MARK,
    COMMENT,
    read_deck,
    sayable,
    tidy,
    within_limits,
)
from pronounce.practice.decks import TALK, deck_files, decks_folder
from pronounce.talks.documents import MOST_TEXT_BYTES, TOO_LONG, Paragraph, read_paragraphs, unwrap
from pronounce.talks.list_marks import LIST_MARK
from pronounce.talks.splitting import split_lines
from pronounce.text.markup import without_markup

TITLE_WORDS = 6
LONGEST_TITLE = 46
LONGEST_NAME = 28
WORDS_IN_TWO_SHORT_SENTENCES = 20


def deck_from_file(path: Path) -> Deck:
    return _saved(read_paragraphs(path), path.stem, path.name)


def deck_from_text(text: str) -> Deck:
    """A talk, unless it is short enough to be said as one."""
    if len(text) > MOST_TEXT_BYTES:
        raise InputError(f"That text {TOO_LONG}")
    paragraphs = unwrap(text)
    lines = [line for paragraph in paragraphs for line in _lines(paragraph)]
    if not sayable(said := " ".join(lines) or tidy(text)):
        raise InputError("There are no words to practise in that text.")
    if len(lines) < 2 or (len(lines) == 2 and len(said.split()) <= WORDS_IN_TWO_SHORT_SENTENCES):
        return Deck("Your sentence", (Sentence(within_limits(said)),))
    return _saved(paragraphs, " ".join(lines[0].split()[:TITLE_WORDS]).rstrip(".,;:"), "That text")


def free_deck_name(title: str) -> str:
    taken = {name.casefold() for name in deck_files()}
    name = "-".join(re.findall(r"[^\W_]+", title.casefold()))[:LONGEST_NAME].strip("-") or "talk"
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(name for name in names if name not in taken)


def _saved(paragraphs: list[Paragraph], title: str, origin: str) -> Deck:
    """The same talk is saved only once, and no deck is ever replaced."""
    if not any(map(_lines, paragraphs)):
        raise InputError(f"{origin} has no sentences in it.")
    if paragraphs[0].is_heading:
        title, paragraphs = paragraphs[0].text, paragraphs[1:]
    title = tidy(title)[:LONGEST_TITLE]
    rows = [f"# {title}", f"# {TALK}"]
    for paragraph in paragraphs:
        rows += ["", *map(_escaped, _lines(paragraph))]
        rows += [f"## {tidy(paragraph.text)}"] * paragraph.is_heading
    content = "\n".join([*rows, ""]).encode()
    for name, path in deck_files().items():
        with suppress(OSError):
            if path.stat().st_size == len(content) and path.read_bytes() == content:
                return read_deck(path, name)
    name = free_deck_name(title)
    path = decks_folder() / f"{name}.txt"
    try:
        path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, content)
        return read_deck(path, name)
    except OSError as error:
        raise SetupError(f"The talk cannot be saved in {path.parent}: {error.strerror}.") from error
    except InputError:
        path.unlink()
        raise


def _lines(paragraph: Paragraph) -> list[str]:
    if paragraph.is_heading:
        return []
    return list(filter(sayable, split_lines(_plain(paragraph.text))))


def _plain(text: str) -> str:
    # In a deck, a bar would make the words after it the name of a recording.
    return tidy(without_markup(text)).replace("|", "/")


def _escaped(line: str) -> str:
    """A deck drops one list mark, so a line that only looks marked is given a real one."""
    looks_marked = any(mark.match(line) for mark in (COMMENT, LIST_MARK, CAPITAL_MARK))
    return f"- {line}" if looks_marked else line
