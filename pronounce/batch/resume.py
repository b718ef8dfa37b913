"""Going on with a batch whose output file already holds some results."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pronounce.batch.jsonlines import json_line
from pronounce.batch.manifest import Row
from pronounce.batch.spool import Spool
from pronounce.errors import InputError
from pronounce.files import replacing
from pronounce.parallel import in_order
from pronounce.scoring.result import Result

if TYPE_CHECKING:
    from pronounce import Coach

_LINE_START = b'{"schema":1,"audio":'
_decode = msgspec.json.Decoder(Result).decode


def earlier_results(
    path: Path, rows: Iterator[Row], coach: "Coach", score: Callable[[Row], Result]
) -> Iterator[tuple[Row, Result]]:
    """The results in `path`, each of which uses up its row of `rows`.

    The file is changed only once all of it has been checked: a last line that was left half
    written is dropped, and the rows that met an error are scored again.
    """
    with closing(Spool[Row]()) as answered:
        if _check(path, rows, coach, answered):
            _try_again(path, answered, score)
        with path.open("rb") as file:
            yield from zip(answered, map(_decode, file), strict=True)


def _check(path: Path, rows: Iterator[Row], coach: "Coach", answered: Spool[Row]) -> bool:
    """Whether any line deserves another try."""
    has_errors, line = False, b"\n"
    with path.open("r+b") as file:
        for number, line in enumerate(file, 1):
            try:
                result = _decode(line)
            except (msgspec.DecodeError, UnicodeDecodeError):
                if line.endswith(b"\n") or not _LINE_START.startswith(line[: len(_LINE_START)]):
                    raise _refusal(path, number, "is not a result") from None
                file.truncate(file.tell() - len(line))
                return has_errors
            if (row := next(rows, None)) is None:
                raise _refusal(path, number, "is past the manifest's last row")
            if problem := _mismatch(result, row, coach):
                raise _refusal(path, number, problem)
            answered.add(row)
            has_errors |= _met_an_error(result)
        if not line.endswith(b"\n"):
            file.write(b"\n")
    return has_errors


def _try_again(path: Path, rows: Spool[Row], score: Callable[[Row], Result]) -> None:
    """If it is interrupted, what was mended so far is kept."""

    def mended(job: tuple[Row, bytes]) -> tuple[bytes, bytes]:
        row, line = job
        old = _decode(line)
        new = score(row) if _met_an_error(old) else old
        is_no_better = new is old or (new.status == "error" and old.status != "error")
        return line, line if is_no_better else json_line(new).encode()

    interruption = None
    with replacing(path) as draft, path.open("rb") as file:
        read, written = 0, 0
        try:
            for old, new in in_order(mended, zip(rows, file, strict=True), draw_here=True):
                read, written = read + len(old), written + draft.write(new)
        except KeyboardInterrupt as error:
            interruption = error
        file.seek(read)
        draft.truncate(draft.seek(written))
        shutil.copyfileobj(file, draft)
        draft.flush()
        os.fsync(draft.fileno())  # hours of scoring may be in it
    if interruption:
        raise interruption


def _met_an_error(result: Result) -> bool:
    return result.status == "error" or bool(result.failed)


def _mismatch(result: Result, row: Row, coach: "Coach") -> str | None:
    if result.status == "error":  # its row may have been mended since
        return None
    # Compared as written, because writing alters a name that is not Unicode.
    if json_line(result) != json_line(row.label(result)):
        return f"is for another audio, text, reference or column than its row ({row.audio})"
    if result.models != coach.models:
        return f"was scored with models {result.models}, but these are {coach.models}"
    ran = list(result.scorers)
    selected = [name for name in coach.scorers if name not in result.skipped | result.failed]
    if result.status == "ok" and ran != selected:
        return f"was scored by {', '.join(ran)}, not by {', '.join(coach.scorers)}"
    return None


def _refusal(path: Path, number: int, problem: str) -> InputError:
    return InputError(f"cannot resume: line {number} of {path} {problem}; give a new --output")
