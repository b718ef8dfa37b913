"""A deck is a text file with one sentence on each line. docs/storage.md gives the format."""

import os
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from pronounce.audio.formats import AUDIO_SUFFIXES
from pronounce.deck import Deck, Sentence
from pronounce.errors import InputError
from pronounce.talks.list_marks import LIST_MARK
from pronounce.textfile import read_text

SURELY_SHORT = 2000
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
COMMENT = re.compile(r"#(?!\d)")
ENTRY = re.compile(r"#\s*say:(.*=.*)", re.IGNORECASE)
MAYBE_MARKUP = re.compile(r"[{\[<*_~]|&#?\w+;")
JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in India's scripts
QUOTES = "\"'“”‘’"
# A tab starts a new column, but not after a speaker's name, in mid-sentence or after the bar.
MERE_SPACE = re.compile(r"(^\w+:|[,;](?=\t+[a-z])|\|) *\t\s*")
CAPITAL_MARK = re.compile(r"([A-Z]|[IVX]{2,5})\.\s+")
LIST_OPENINGS = {"A", "B"}, {"I", "II"}


def read_deck(path: Path, source: str) -> Deck:
    lines = [_visible(line, JOINERS).strip() for line in read_text(path).splitlines()]
    # "A. Smith is here" opens with an initial, unless another line has "B."
    capitals = {found[1] for line in lines if (found := CAPITAL_MARK.match(line))}
    lettered = any(opening <= capitals for opening in LIST_OPENINGS)
    headings: list[str] = []
    sentences: list[Sentence] = []
    for number, line in enumerate(lines, 1):
        if COMMENT.match(line):
            if not (sentences or ENTRY.match(line)):
                headings.append(tidy(line).lstrip("# "))
            continue
        mark = LIST_MARK.match(line) or (CAPITAL_MARK.match(line) if lettered else None)
        try:
            sentence = _sentence(line[mark.end() :] if mark else line, path.parent)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
        if sayable(sentence.text):
            sentences.append(sentence)
    if not sentences:
        raise InputError(f"{path} has no sentences in it.")
    if entries := {n: found[1] for n, line in enumerate(lines, 1) if (found := ENTRY.match(line))}:
        sentences = _with_entries(sentences, entries, path)
    title, description, *_ = *headings, "", ""
    return Deck(title or tidy(path.stem), tuple(sentences), description, source)


def _with_entries(sentences: list[Sentence], lines: dict[int, str], path: Path) -> list[Sentence]:
    from pronounce.text.entries import parse_entries
    from pronounce.text.given import as_phones

    entries = parse_entries(lines.items(), str(path))
    return [replace(each, phones=as_phones(entries, each.text)) for each in sentences]


def _sentence(line: str, folder: Path) -> Sentence:
    columns, reference = [], None
    for place, column in enumerate(MERE_SPACE.sub(r"\1 ", line).split("\t")):
        text, bar, name = column.rpartition("|")
        if (bar or place) and (recording := _recording(name, folder)):
            column, reference = text, recording
        columns.append(tidy(column, JOINERS if place else ""))
    text, *others = map(_unmarked, columns)
    translation = " · ".join(filter(None, others)) or None
    return Sentence(within_limits(text), reference, translation=translation)


def _unmarked(column: str) -> str:
    if not MAYBE_MARKUP.search(column):
        return column
    from pronounce.text.markup import without_markup  # not needed for most decks' first paint

    return tidy(without_markup(column), JOINERS)


def _recording(name: str, folder: Path) -> Path | None:
    """The file that this names, or None if it is only more text."""
    name = name.strip()
    for spelt in (name, name.strip(QUOTES).strip()):
        path = folder / os.path.expanduser(spelt.replace("\\", "/"))  # noqa: PTH111
        # Unlike Path's, these two take any text: an unknown ~user, or a name that is too long.
        if path.suffix and os.path.isfile(path):  # noqa: PTH113
            return path
    if path.suffix.lower() in AUDIO_SUFFIXES:
        raise InputError(f"there is no recording at {path}")
    return None


def sayable(text: str) -> bool:
    return any(character.isalnum() for character in text)


def within_limits(text: str) -> str:
    """Refuse at once a text too long to score, which would also be slow to draw."""
    if len(text) > SURELY_SHORT:
        from pronounce.text.tokens import tokenize

        tokenize(text)
    return text


def tidy(text: str, keep: str = "") -> str:
    """One line in one Unicode form, free of the characters that a terminal would act on."""
    return " ".join(unicodedata.normalize("NFC", _visible(text, keep)).split())


def _visible(text: str, keep: str) -> str:
    plain = COLOUR_CODE.sub("", text)
    hidden = ("Cc", "Cf", "Cs")
    return "".join(
        c for c in plain if c.isspace() or c in keep or unicodedata.category(c) not in hidden
    )
