"""The standard streams: data goes to stdout, and everything else to stderr."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO


def say(message: str) -> None:
    print(f"pronounce: {one_line(message)}", file=sys.stderr)


def one_line(text: str) -> str:
    """Without line breaks, or control characters that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(text.split()))


@contextmanager
def reserved_stdout() -> Iterator[TextIO]:
    """The real stdout. Meanwhile, whatever a plugin prints goes to stderr."""
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        yield stdout
