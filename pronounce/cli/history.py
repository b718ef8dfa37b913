"""`pronounce history`: list, export, rescore and delete takes."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from pronounce.cli.common import load_settings, progress_bar
from pronounce.cli.exits import ExitCode
from pronounce.cli.streams import one_line, say
from pronounce.errors import InputError

if TYPE_CHECKING:
    from pronounce.history.rows import Entry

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
            + one_line(entry.label)
        )
    if not entries:
        say("no takes yet")
    _end_with([entry.damage for entry in entries if entry.damaged])


@app.command()
def export(
    kind: Annotated[
        Format, typer.Option("--format", help="JSON has each whole result.")
    ] = Format.CSV,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A new file to write them to.")
    ] = None,
) -> None:
    """Print every take."""
    from pronounce.history.export import write_csv, write_json
    from pronounce.history.store import History

    damage = []

    def noting_damage(entries: Iterable["Entry"]) -> Iterator["Entry"]:
        for entry in entries:
            if entry.damaged:
                damage.append(entry.damage)
            yield entry

    with _destination(output) as out:
        (write_csv if kind is Format.CSV else write_json)(noting_damage(History().entries()), out)
    _end_with(damage)


@app.command()
def rescore() -> None:
    """Score again the takes that other models scored."""
    from pronounce import Coach
    from pronounce.history import rescoring
    from pronounce.history.store import History

    with progress_bar() as progress:
        left = rescoring.rescore(History(), Coach(None, load_settings(), progress), progress)
    _end_with([f"not rescored: {reason}" for reason in left])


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
    from pronounce.history import deleting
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
    deleting.delete(store, doomed)
    say(f"deleted {len(doomed)}")


@contextmanager
def _destination(path: Path | None) -> Iterator[TextIO]:
    """Stdout, or a new file that is left only if it is whole."""
    if path is None:
        yield sys.stdout
        return
    try:
        file = path.open("x", encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    try:
        with file:
            yield file
    except BaseException:
        path.unlink()
        raise


def _end_with(problems: list[str]) -> None:
    for problem in problems:
        say(problem)
    if problems:
        raise typer.Exit(ExitCode.BAD_INPUT)
