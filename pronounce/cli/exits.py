"""How a command ends: the exit codes, and the one line that explains a failure."""

import os
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING

import typer

from pronounce.cli.streams import say
from pronounce.errors import InputError, PronounceError

if TYPE_CHECKING:
    from pronounce.scoring.result import Result


class ExitCode(IntEnum):
    """Where several apply, the highest is given."""

    OK = 0
    BELOW_MIN_SCORE = 1
    BAD_INPUT = 2
    BAD_SETUP = 3
    BUG = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def code_for(result: "Result", min_score: float | None) -> ExitCode:
    if result.failed:
        return ExitCode.BAD_SETUP
    if result.status == "error":
        return ExitCode.BAD_INPUT
    if min_score is not None and not (result.score is not None and result.score >= min_score):
        return ExitCode.BELOW_MIN_SCORE
    return ExitCode.OK


_TROUBLES = {
    ExitCode.BELOW_MIN_SCORE: "did not reach --min-score",
    ExitCode.BAD_INPUT: "could not be scored",
    ExitCode.BAD_SETUP: "had a scorer fail",
}


class Tally:
    """How the results of a batch went."""

    def __init__(self, min_score: float | None) -> None:
        self._min_score = min_score
        self._counts: Counter[ExitCode] = Counter()
        self._first: dict[ExitCode, Result] = {}

    def add(self, result: "Result") -> None:
        code = code_for(result, self._min_score)
        self._counts[code] += 1
        self._first.setdefault(code, result)

    def announce(self) -> ExitCode:
        """Say a line for each kind of trouble, and give the code for them all."""
        for code, trouble in _TROUBLES.items():
            if first := self._first.get(code):
                failures = ", ".join(f"{name}: {why}" for name, why in first.failed.items())
                share = f"{self._counts[code]} of {self._counts.total()}"
                say(f"{share} {trouble}; the first: {first.error or failures or first.audio}")
        return max(self._counts)


@contextmanager
def exit_on_failure() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # a closed pipe must show itself here, and not as Python exits
    except (typer.Exit, typer.Abort, typer.TyperException):
        raise
    except KeyboardInterrupt:
        raise typer.Exit(ExitCode.INTERRUPTED) from None
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(ExitCode.CLOSED_PIPE) from None
    except InputError as error:
        say(str(error))
        raise typer.Exit(ExitCode.BAD_INPUT) from None
    except (PronounceError, OSError, MemoryError) as error:
        say(str(error) or "out of memory")
        raise typer.Exit(ExitCode.BAD_SETUP) from None
    except Exception:
        traceback.print_exc()
        raise typer.Exit(ExitCode.BUG) from None
