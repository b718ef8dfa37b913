"""`pronounce batch`."""

from pathlib import Path
from typing import Annotated

import typer

from pronounce.cli.common import (
    DeviceOption,
    MinScoreOption,
    ScorerOption,
    SetOption,
    load_settings,
)


def batch(
    manifest: Annotated[
        str,
        typer.Argument(
            metavar="MANIFEST",
            help="A .jsonl, .csv or .tsv file with the columns audio and text (and, if wanted,"
            " phones and reference), a folder of recordings, or - for stdin.",
        ),
    ],
    text: Annotated[
        str | None, typer.Option("--text", metavar="TEXT", help="For rows that have no text.")
    ] = None,
    reference: Annotated[
        str | None, typer.Option(metavar="AUDIO", help="For rows that have no reference.")
    ] = None,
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
        bool, typer.Option("--resume", help="Keep the results in --output, and add the rest.")
    ] = False,
    summary: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Also write a table for a spreadsheet.")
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
    from pronounce.cli.batch_run import Outputs, run_batch
    from pronounce.cli.manifest import Manifest

    outputs = Outputs(results=output, resume=resume, summary=summary, by=by, textgrids=textgrids)
    config = load_settings(scorers, overrides, device)
    raise typer.Exit(run_batch(Manifest(manifest, text, reference), config, outputs, min_score))
