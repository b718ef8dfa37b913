"""`pronounce batch`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from pronounce.cli.common import (
    DeviceOption,
    FreeOption,
    MinScoreOption,
    ScorerOption,
    SetOption,
    check_free,
    load_coach,
    load_settings,
    progress_bar,
)
from pronounce.cli.exits import Tally
from pronounce.cli.streams import reserved_stdout


def batch(
    manifest: Annotated[
        str,
        typer.Argument(
            metavar="MANIFEST",
            help="A .csv, .tsv, .xlsx or .jsonl file with the columns audio and text (and, if"
            " wanted, phones and reference), a folder of recordings, or - for stdin.",
        ),
    ],
    text: Annotated[
        str | None, typer.Option("--text", metavar="TEXT", help="For rows that have no text.")
    ] = None,
    reference: Annotated[
        str | None, typer.Option(metavar="AUDIO", help="For rows that have no reference.")
    ] = None,
    free: FreeOption = False,
    scorers: ScorerOption = None,
    overrides: SetOption = None,
    device: DeviceOption = None,
    min_score: MinScoreOption = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write the results here, not to stdout."
        ),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Keep the scores in --output, and do the rest.")
    ] = False,
    summary: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Also write a table for a spreadsheet.")
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="Also write a web page of a class's marks."),
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Summarise by this column, such as student."),
    ] = None,
    textgrids: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also write a Praat TextGrid a recording.")
    ] = None,
) -> None:
    """Score many recordings: one JSON line each, in order."""
    from pronounce.batch.manifest import Manifest
    from pronounce.batch.outputs import Outputs
    from pronounce.batch.run import Batch

    check_free(free, text=text, reference=reference)
    outputs = Outputs(
        results=output, resume=resume, summary=summary, report=report, by=by, textgrids=textgrids
    )
    config = load_settings(scorers, overrides, device)
    job = Batch(Manifest(manifest, text, reference, free), outputs, config)
    tally = Tally(min_score)
    with (
        reserved_stdout() as stdout,
        progress_bar() as progress,
        closing(job.run(lambda: load_coach(config, progress), stdout, progress)) as results,
    ):
        for result in results:
            tally.add(result)
    raise typer.Exit(tally.announce())
