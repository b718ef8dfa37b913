"""A batch from start to end: check what can be checked, then stream rows to results."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from pronounce.audio.files import read_audio
from pronounce.batch.jsonlines import json_line
from pronounce.batch.manifest import Manifest, Row
from pronounce.batch.outputs import Outputs, has_content
from pronounce.batch.report.page import check_size, write_report
from pronounce.batch.resume import earlier_results
from pronounce.batch.spool import Spool
from pronounce.batch.summary import write_summary
from pronounce.batch.textgrid import save_textgrid
from pronounce.config import Config
from pronounce.errors import InputError
from pronounce.parallel import in_order
from pronounce.progress import Progress
from pronounce.scoring.result import Result
from pronounce.text import read_script
from pronounce.text.my_words import load_my_words

if TYPE_CHECKING:
    from pronounce import Coach


class Batch:
    """Making one finds every fault that can be found before the models load."""

    def __init__(self, manifest: Manifest, outputs: Outputs, config: Config) -> None:
        self._manifest, self._outputs = manifest, outputs
        outputs.check(Path(manifest.source))
        # A fault in any of these would otherwise come back once for every row.
        my_words = load_my_words(config.my_words)
        if manifest.reference is not None:
            read_audio(manifest.reference)
        if manifest.text is not None:
            read_script(manifest.text, None, my_words)
        self._total, self._columns = _survey(manifest)
        if outputs.by and self._columns and outputs.by.casefold() not in self._columns:
            raise InputError(f"--by {outputs.by}: {manifest.source} has no such column")
        if outputs.report:
            check_size(self._total)
        outputs.check_nothing_is_lost(self._columns)

    def run(
        self, load_coach: Callable[[], "Coach"], stdout: TextIO, progress: Progress
    ) -> Generator[Result, None, None]:
        """Every row's result, once it is safely in the output."""
        outputs = self._outputs
        with outputs.claim_results(), closing(Spool[tuple[Row, Result]]()) as kept:
            coach = load_coach()
            for done, (row, result) in enumerate(self._answers(coach, stdout), 1):
                if outputs.summary or outputs.report:
                    kept.add((row.as_heard(result), result))
                if outputs.results or not stdout.isatty():  # a bar would garble the lines
                    progress("Scoring", done, self._total)
                yield result
            outputs.check_nothing_is_lost(self._columns)  # again, as hours may have passed
            if outputs.summary:
                write_summary(outputs.summary, lambda: (result for _, result in kept), outputs.by)
            if outputs.report:
                write_report(outputs.report, kept, outputs.by, coach, progress)

    def _answers(self, coach: "Coach", stdout: TextIO) -> Iterator[tuple[Row, Result]]:
        rows, path, score = self._manifest.rows(), self._outputs.results, partial(_score, coach)
        if path and self._outputs.resume and has_content(path):
            for row, result in earlier_results(path, rows, coach, score):
                self._save_textgrid(result)
                yield row, result
        with ExitStack() as stack:
            file = (
                stack.enter_context(path.open("a", encoding="utf-8", newline="\n"))
                if path
                else stdout
            )
            for row, result in in_order(lambda row: (row, score(row)), rows):
                self._save_textgrid(result)  # first, as whoever reads the line may look for it
                file.write(json_line(result))
                file.flush()
                yield row, result

    def _save_textgrid(self, result: Result) -> None:
        if self._outputs.textgrids and result.status == "ok":
            save_textgrid(result, self._outputs.textgrids)


def _survey(manifest: Manifest) -> tuple[int, set[str] | None]:
    """How many rows there are, and their columns' names in lower case, if that can be known."""
    if not manifest.can_be_reread:
        return 0, None
    total, columns = 0, {"audio", "text"}
    for row in manifest.rows():
        total += 1
        columns.update(map(str.casefold, row.extra))
    return total, columns


def _score(coach: "Coach", row: Row) -> Result:
    problem = row.problem
    if ask := row.request:
        try:
            if ask.free:
                return row.label(coach.score_free(ask.audio))
            return row.label(
                coach.score(ask.audio, ask.text, phones=ask.phones, reference=ask.reference)
            )
        except InputError as error:
            problem = str(error)
    return row.label(Result(status="error", error=problem, models=coach.models))
