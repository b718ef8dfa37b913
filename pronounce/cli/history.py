"""`pronounce history`: list, export, rescore and delete takes."""

import sys
from datetime import datetime
from enum import StrEnum
from itertools import islice
from typing import Annotated

import typer

from pronounce.cli.common import load_settings, progress_bar
from pronounce.cli.exits import ExitCode
from pronounce.cli.streams import one_line, say
from pronounce.errors import InputError

app = typer.Typer(rich_markup_mode=None)


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"


@app.callback(invoke_without_command=True)
def history(
    context: typer.Context,
    last: Annotated[int, typer.Option(min=1, help="How many takes to list.")] = 20,
) -> None:
    """List, export, rescore or delete your takes."""
    from pronounce.history.store import History

    if context.invoked_subcommand:
        return
    entries = list(islice(History().entries(newest_first=True), last))
    for entry in reversed(entries):
        score = "-" if entry.result.score is None else f"{entry.result.score:.0f}"
        print(
            f"{entry.id:5}  {entry.at:%Y-%m-%d %H:%M}  {score:>3}  {entry.result.models}  "
            + one_line(entry.sentence.text)
        )
    if not entries:
        say("no takes yet")


@app.command()
def export(
    kind: Annotated[
        Format, typer.Option("--format", help="JSON has each whole result.")
    ] = Format.CSV,
) -> None:
    """Print every take."""
    from pronounce.history.export import write_csv, write_json
    from pronounce.history.store import History

    (write_csv if kind is Format.CSV else write_json)(History().entries(), sys.stdout)


@app.command()
def rescore() -> None:
    """Score again the takes that other models scored."""
    from pronounce import Coach
    from pronounce.history import rescoring
    from pronounce.history.store import History

    with progress_bar() as progress:
        left = rescoring.rescore(History(), Coach(None, load_settings(), progress), progress)
    for reason in left:
        say(f"not rescored: {reason}")
    if left:
        raise typer.Exit(ExitCode.BAD_INPUT)


@app.command()
def delete(
    ids: Annotated[list[int] | None, typer.Argument(help="The takes' numbers, as listed.")] = None,
    before: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Every take before this day.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every take.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete takes and their audio, for good."""
    from pronounce.history.store import History

    if [bool(ids), before is not None, everything].count(True) != 1:
        raise InputError("say which takes: their numbers, or --before DATE, or --all")
    store = History()
    doomed = store.ids(before and before.date())
    if ids:
        if unknown := sorted(set(ids) - set(doomed)):
            raise InputError(f"there is no take {unknown[0]}; nothing was deleted")
        doomed = sorted(set(ids))
    if doomed and not yes:
        typer.confirm(f"Delete {len(doomed)} of your takes for good?", abort=True, err=True)
    store.delete(doomed)
    say(f"deleted {len(doomed)}")
