"""The terminal around the screen: keeping it clear of stray output, and outliving it."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

STDERR = 2


@contextmanager
def private_stderr() -> Iterator[None]:
    """Give Python its own handle on the terminal, and leave C code one that leads nowhere.

    Textual draws on stderr. The libraries under the models and the plugins write warnings there.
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


@contextmanager
def on_hangup(close: Callable[[], object]) -> Iterator[None]:
    """When the terminal is closed, call `close` and leave.

    Textual's own way out would wait for ever to write to a terminal that has gone.
    """

    def leave(number: int, _: object) -> None:
        for other in before:
            signal.signal(other, signal.SIG_IGN)  # a shell passes the hang-up on a second time
        try:
            close()
        finally:
            os._exit(128 + number)

    names = [name for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    before = {signal.Signals[name]: signal.signal(signal.Signals[name], leave) for name in names}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
