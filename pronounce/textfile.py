"""The one place where users' files become text, and text becomes spreadsheet cells."""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from pronounce.errors import InputError

MAX_LINE_CHARACTERS = 1_000_000
NOT_TEXT = 'not UTF-8 text; save the file as UTF-8 (in Excel, "CSV UTF-8")'

# Where the list separator is a semicolon, a spreadsheet starts a new cell even inside quotes.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@＝＋－＠])|^(?=\s)""")


def read_text(path: str | Path) -> str:
    """A Unicode file, without its byte order mark and with every line ending as a newline."""
    with open_file(path) as file:
        lines = list(read_lines(file, str(path)))
    for number, line in enumerate(lines, 1):
        if is_garbled(line):
            raise InputError(f"{path}, line {number}: {NOT_TEXT}")
    return "".join(lines)


def open_file(path: str | Path) -> io.BufferedReader:
    try:
        if Path(path).is_dir():
            raise InputError(f"{path} is a folder, not a file")
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error


def piped_stdin() -> io.BufferedReader:
    if sys.stdin.isatty():
        raise InputError("- means stdin, but nothing is piped in")
    # A buffer of its own: Python aborts if it exits while a thread is waiting in stdin's.
    return io.BufferedReader(cast(io.BufferedReader, sys.stdin.buffer).raw)


def read_lines(file: io.BufferedReader, name: str) -> Iterator[str]:
    """A line at a time, closing the file after the last. Check each with `is_garbled`."""
    with io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS), ""), 1):
            if len(line) == MAX_LINE_CHARACTERS:
                raise InputError(f"{name}, line {number}: over {MAX_LINE_CHARACTERS:,} characters")
            yield line


def is_garbled(line: str) -> bool:
    return "\N{REPLACEMENT CHARACTER}" in line or "\0" in line


def spreadsheet_safe(cell: str) -> str:
    """Puts an apostrophe before anything that a spreadsheet could run as a formula."""
    return _FORMULA_START.sub("'", cell)
