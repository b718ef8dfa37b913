"""A batch from start to end: check what can be checked, then stream rows to results."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby, tee
from pathlib import Path
from typing import IO, TYPE_CHECKING, TextIO

import msgspec

from pronounce.audio.files import read_audio
from pronounce.cli.common import load_coach, progress_bar
from pronounce.cli.exits import ExitCode, code_for
from pronounce.cli.manifest import Manifest, Row
from pronounce.cli.resume import finished_results
from pronounce.cli.streams import json_line, reserved_stdout, say
from pronounce.cli.summary import write_summary
from pronounce.cli.textgrid import save_textgrid
from pronounce.config import Config
from pronounce.errors import InputError
from pronounce.scoring.result import Result
from pronounce.text import read_script

if TYPE_CHECKING:
    from pronounce import Coach

_TROUBLES = {
    ExitCode.BELOW_MIN_SCORE: "did not reach --min-score",
    ExitCode.BAD_INPUT: "could not be scored",
    ExitCode.BAD_SETUP: "had a scorer fail",
}


@dataclass(frozen=True, kw_only=True)
class Outputs:
    results: Path | None
    resume: bool
    summary: Path | None
    by: str | None
    textgrids: Path | None

    def check(self, manifest: Path) -> None:
        """Refuse now what would lose a file, or fail only after all the scoring."""
        if self.resume and not self.results:
            raise InputError("--resume needs --output, the file to go on with")
        if self.by and not self.summary:
            raise InputError("--by needs --summary")
        if self.summary and self.summary.suffix.lower() != ".csv":
            raise InputError(f"--summary {self.summary}: the name must end in .csv")
        taken = [manifest]
        for path in filter(None, (self.results, self.summary)):
            if path.is_dir() or not path.parent.is_dir():
                raise InputError(f"cannot write {path}: name a file in a folder that exists")
            if any(_is_same_file(path, other) for other in taken):
                raise InputError(f"cannot write {path}: this batch already uses that file")
            taken.append(path)
        if self.results and not self.resume and _has_content(self.results):
            raise InputError(f"{self.results} exists: add --resume, or give a new --output")


def run_batch(
    manifest: Manifest, config: Config, outputs: Outputs, min_score: float | None
) -> ExitCode:
    outputs.check(Path(manifest.source))
    _check_defaults(manifest)
    total = _count_rows(manifest, outputs.by) if manifest.can_be_reread else 0
    codes: Counter[ExitCode] = Counter()
    first_trouble: dict[ExitCode, Result] = {}
    with ExitStack() as stack:
        stdout = stack.enter_context(reserved_stdout())
        progress = stack.enter_context(progress_bar())
        kept = stack.enter_context(tempfile.TemporaryFile()) if outputs.summary else None
        coach = load_coach(config, progress)
        for result in _written_results(manifest, coach, outputs, stdout):
            if outputs.textgrids and result.status == "ok":
                save_textgrid(result, outputs.textgrids)
            if kept:
                kept.write(json_line(result).encode())
            code = code_for(result, min_score)
            codes[code] += 1
            first_trouble.setdefault(code, result)
            if outputs.results or not stdout.isatty():  # a bar would garble lines on the screen
                progress("Scoring", codes.total(), total)
        if kept and outputs.summary:
            write_summary(outputs.summary, lambda: _reread(kept), outputs.by)
    for code, trouble in _TROUBLES.items():
        if codes[code]:
            say(f"{codes[code]} of {codes.total()} {trouble}; {_first(first_trouble[code])}")
    return max(codes)


def _check_defaults(manifest: Manifest) -> None:
    """A fault in either would otherwise come back once for every row."""
    if manifest.reference is not None:
        read_audio(manifest.reference)
    if manifest.text is not None:
        read_script(manifest.text)


def _count_rows(manifest: Manifest, by: str | None) -> int:
    """Which also finds a faulty manifest before the models load."""
    total, has_column = 0, False
    for row in manifest.rows():
        total += 1
        has_column |= not by or by.casefold() in map(str.casefold, ("audio", "text", *row.extra))
    if not has_column:
        raise InputError(f"--by {by}: {manifest.source} has no such column")
    return total


def _written_results(
    manifest: Manifest, coach: "Coach", outputs: Outputs, stdout: TextIO
) -> Iterator[Result]:
    """Every row's result, once it is safely in the output."""
    rows = manifest.rows()
    with ExitStack() as stack:
        file = stdout
        if outputs.results:
            if outputs.resume:
                yield from finished_results(outputs.results, rows, coach)
            file = stack.enter_context(outputs.results.open("a", encoding="utf-8", newline="\n"))
        for result in _score(rows, coach):
            file.write(json_line(result))
            file.flush()
            yield result


def _score(rows: Iterable[Row], coach: "Coach") -> Iterator[Result]:
    for is_usable, run in groupby(rows, lambda row: row.request is not None):
        if is_usable:
            asked, answered = tee(run)
            results = coach.score_many(row.request for row in asked if row.request)
            yield from (row.label(result) for result, row in zip(results, answered, strict=True))
        else:
            for row in run:
                yield row.label(Result(status="error", error=row.problem, models=coach.models))


def _reread(file: IO[bytes]) -> Iterator[Result]:
    file.seek(0)
    return (msgspec.json.decode(line, type=Result) for line in file)


def _first(result: Result) -> str:
    failures = ", ".join(f"{name}: {problem}" for name, problem in result.failed.items())
    return f"the first: {result.error or failures or result.audio}"


def _is_same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return one.resolve() == other.resolve()


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0
