"""The standard streams: data goes to stdout, and everything else to stderr."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, TextIO, cast

from pronounce.errors import InputError

if TYPE_CHECKING:
    from pronounce.scoring.result import Result


def say(message: str) -> None:
    print(f"pronounce: {one_line(message)}", file=sys.stderr)


def one_line(text: str) -> str:
    """Without line breaks, or control characters that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(text.split()))


def piped_stdin() -> io.BufferedReader:
    if sys.stdin.isatty():
        raise InputError("- means stdin, but nothing is piped in")
    return cast(io.BufferedReader, sys.stdin.buffer)


@contextmanager
def reserved_stdout() -> Iterator[TextIO]:
    """The real stdout. Meanwhile, whatever a plugin prints goes to stderr."""
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        yield stdout


def json_line(result: "Result") -> str:
    try:
        return result.to_json() + "\n"
    except UnicodeEncodeError:  # a file name or an argument in another encoding
        import json

        import msgspec

        line = json.dumps(msgspec.to_builtins(result), ensure_ascii=False, separators=(",", ":"))
        return line.encode(errors="replace").decode() + "\n"
