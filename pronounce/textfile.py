"""The one place where users' files become text, and text becomes spreadsheet cells."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from pronounce.errors import InputError

MAX_LINE_CHARACTERS = 1_000_000


def read_text(path: str | Path) -> str:
    """A UTF-8 file, without its byte order mark and with every line ending as a newline."""
    with open_file(path) as file:
        return "".join(read_lines(file, str(path)))


def open_file(path: str | Path) -> BinaryIO:
    try:
        if Path(path).is_dir():
            raise InputError(f"{path} is a folder, not a file")
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error


def read_lines(file: BinaryIO, name: str) -> Iterator[str]:
    """The lines of `read_text`, one at a time."""
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
    lines = iter(lambda: text.readline(MAX_LINE_CHARACTERS), "")
    for number, line in enumerate(lines, 1):
        # UTF-16 without a byte order mark is valid UTF-8, but full of NULs.
        if "\N{REPLACEMENT CHARACTER}" in line or "\0" in line:
            raise InputError(
                f"{name}, line {number}: not UTF-8 text; save the file as UTF-8"
                ' (in Excel, "CSV UTF-8")'
            )
        if len(line) == MAX_LINE_CHARACTERS:
            raise InputError(f"{name}, line {number}: over {MAX_LINE_CHARACTERS:,} characters")
        yield line
    text.detach()  # the file is the caller's to close


def spreadsheet_safe(cell: str) -> str:
    """Text that a spreadsheet would run as a formula, with an apostrophe in front."""
    is_formula = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula else cell
