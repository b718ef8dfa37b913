"""Going on with a batch whose output file already holds some results."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pronounce.cli.manifest import Row
from pronounce.cli.streams import json_line
from pronounce.errors import InputError
from pronounce.scoring.result import Result

if TYPE_CHECKING:
    from pronounce import Coach

_LINE_START = b'{"schema":'


def finished_results(path: Path, rows: Iterator[Row], coach: "Coach") -> Iterator[Result]:
    """The results in `path`, each of which uses up its row of `rows`.

    The file is changed only once all of it has been checked, and then only to mend a last line
    that was left half written.
    """
    if not path.exists():
        return
    with path.open("r+b") as file:
        line = b"\n"
        for number, line in enumerate(file, 1):
            try:
                result = msgspec.json.decode(line, type=Result)
            except (msgspec.DecodeError, UnicodeDecodeError):
                if line.endswith(b"\n") or not _LINE_START.startswith(line[: len(_LINE_START)]):
                    raise _refusal(path, number, "is not a result") from None
                file.truncate(file.tell() - len(line))
                return
            if problem := _mismatch(result, next(rows, None), coach):
                raise _refusal(path, number, problem)
            yield result
        if not line.endswith(b"\n"):
            file.write(b"\n")


def _mismatch(result: Result, row: Row | None, coach: "Coach") -> str | None:
    if row is None:
        return "is past the manifest's last row"
    # Compared as written, because writing alters a name that is not Unicode.
    if json_line(result) != json_line(row.label(result)):
        return f"is for another audio, text, reference or column than its row ({row.audio})"
    if result.status == "error":
        return None
    if result.models != coach.models:
        return f"was scored with models {result.models}, but these are {coach.models}"
    ran = list(result.scorers)
    selected = [name for name in coach.scorers if name not in result.skipped | result.failed]
    if result.status == "ok" and ran != selected:
        return f"was scored by {', '.join(ran)}, not by {', '.join(coach.scorers)}"
    return None


def _refusal(path: Path, number: int, problem: str) -> InputError:
    return InputError(f"cannot resume: line {number} of {path} {problem}; give a new --output")
