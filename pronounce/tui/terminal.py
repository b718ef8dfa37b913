"""Keep the screen clear of what libraries write to stderr."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

STDERR = 2


@contextmanager
def private_stderr() -> Iterator[None]:
    """Give Python its own handle on the terminal, and leave C code one that leads nowhere.

    Textual draws on stderr. ALSA writes its complaints there, and sounddevice points it at the
    null device while PortAudio starts, which would swallow whatever was being drawn.
    """
    before = sys.stderr, sys.__stderr__
    sys.stderr.flush()
    with (
        os.fdopen(os.dup(STDERR), "w", encoding=sys.stderr.encoding, errors="replace") as terminal,
        Path(os.devnull).open("w") as nowhere,
    ):
        os.dup2(nowhere.fileno(), STDERR)
        sys.stderr = sys.__stderr__ = terminal  # type: ignore[misc]
        try:
            yield
        finally:
            terminal.flush()
            os.dup2(terminal.fileno(), STDERR)
            sys.stderr, sys.__stderr__ = before  # type: ignore[misc]
