"""The commands for learners: the screen, its demo, the decks and the doctor."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from pronounce.cli import history
from pronounce.cli.common import ScorerOption, SetOption, load_settings
from pronounce.cli.exits import ExitCode
from pronounce.cli.streams import one_line, reserved_stdout, say
from pronounce.errors import InputError

if TYPE_CHECKING:
    from pronounce.config import Config
    from pronounce.practice.session import Session

AsciiOption = Annotated[bool, typer.Option("--ascii", help="Draw with ASCII characters only.")]


def register(app: typer.Typer) -> None:
    for command in (practice, demo, decks, doctor):
        app.command()(command)
    app.add_typer(history.app, name="history")


def open_screen() -> None:
    practice()


def practice(
    deck: Annotated[
        str | None, typer.Argument(help="A deck's name, or a text file with a sentence a line.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Practise this sentence.")] = None,
    scorer: ScorerOption = None,
    settings: SetOption = None,
    ascii_only: AsciiOption = False,
) -> None:
    """Open the practice screen, where you left off unless told otherwise."""
    from pronounce.practice import bookmark
    from pronounce.practice.decks import load_deck, typed_deck

    if deck is not None and text is not None:
        raise InputError("give a deck or --text, not both")
    chosen = typed_deck(text) if text is not None else load_deck(deck) if deck else None
    _run(bookmark.resume(chosen), load_settings(scorer, settings), ascii_only, demo=False)


def demo(
    scorer: ScorerOption = None, settings: SetOption = None, ascii_only: AsciiOption = False
) -> None:
    """Watch a synthetic learner practise. Needs no microphone, and saves nothing."""
    from pronounce.practice.decks import demo_deck
    from pronounce.practice.session import Session

    _run(Session(demo_deck()), load_settings(scorer, settings), ascii_only, demo=True)


def _run(session: "Session", config: "Config", ascii_only: bool, demo: bool) -> None:
    from msgspec.structs import replace

    from pronounce.practice.background import still_working
    from pronounce.tui.app import demo_app, practice_app
    from pronounce.tui.terminal import on_hangup, private_stderr

    if ascii_only:
        config = replace(config, ascii=True)
    app = (demo_app if demo else practice_app)(session, config)
    if not sys.stdin.isatty():
        raise InputError("the screen needs a terminal; for scripts, see `pronounce score --help`")
    with private_stderr(), on_hangup(app.controller.close):
        app.run()
    if still_working():  # perhaps inside a library, which would not survive Python's shutdown
        sys.stdout.flush()
        os._exit(ExitCode.BUG if app.return_code else ExitCode.OK)
    if app.return_code:
        raise typer.Exit(ExitCode.BUG)


def decks() -> None:
    """List the decks that `pronounce practice` can open."""
    from pronounce.practice.decks import all_decks

    with reserved_stdout():
        found, problems = all_decks()
    width = max((len(str(deck.source)) for deck in found), default=0)
    for deck in found:
        print(f"{one_line(str(deck.source)):{width}}  {len(deck.sentences):4}  {deck.title}")
    for problem in problems:
        say(problem)
    if problems:
        raise typer.Exit(ExitCode.BAD_INPUT)


def doctor() -> None:
    """Check the microphone, speakers, models and plugins, and say how to fix each."""
    from pronounce.practice.doctor import examine
    from pronounce.tui.app import check_config

    healthy = True
    for finding in examine(check_config):
        verdict = "ok" if finding.ok else "FIX"
        print(f"{verdict:4} {finding.subject:17} {one_line(finding.detail)}", flush=True)
        healthy &= finding.ok
    if not healthy:
        raise typer.Exit(ExitCode.BAD_SETUP)
