"""The user's own word list: a text file with an entry on each line."""

import re
from functools import lru_cache
from pathlib import Path

from pronounce.errors import InputError, SetupError
from pronounce.files import write_whole
from pronounce.text.entries import Entries, Entry, parse_entries, parse_entry
from pronounce.textfile import read_text

_HEADING = """\
# My words: how to say the words that pronounce does not know, or gets wrong.
# On each line: the word, =, and a respelling (SHOW-ming), IPA, ARPAbet or "ignore".
"""


def load_my_words(path: str | Path | None) -> Entries:
    """The file's entries as they stand now. With no file there are none."""
    if path is None or not Path(path).exists():
        return ()
    return _entries(read_text(path), str(path))


def save_my_word(path: str | Path, written: str, said: str | None) -> None:
    """Set a word's line, or with None remove it. Every other line stays as it is."""
    path = Path(path).resolve()  # a link stays a link
    new = " ".join(f"{written} = {'ignore' if said is None else said}".split())
    entry = parse_entry(new)
    lines = (read_text(path) if path.exists() else _HEADING).splitlines()
    kept = [line for line in lines if not _is_about(line, entry)] + [new] * (said is not None)
    try:
        write_whole(path, "".join(f"{line}\n" for line in kept).encode())
    except OSError as error:
        raise SetupError(f"cannot save {path}: {error.strerror}") from error


@lru_cache(maxsize=4)
def _entries(text: str, name: str) -> Entries:
    lines = enumerate(map(_without_comment, text.split("\n")), 1)
    return parse_entries(((number, line) for number, line in lines if line), name)


def _without_comment(line: str) -> str:
    # C# is a word, and so is #1.
    return re.sub(r"^\s*#(?!\d).*|\s#\s.*", "", line).strip()


def _is_about(line: str, entry: Entry) -> bool:
    try:
        other = parse_entry(_without_comment(line))
    except InputError:
        return False
    return (other.keys, other.at) == (entry.keys, entry.at)
