"""How a command ends: the exit codes, and the one line that explains a failure."""

import os
import sys
import traceback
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
