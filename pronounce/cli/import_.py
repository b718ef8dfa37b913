"""`pronounce import`."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from pronounce.cli.common import DeviceOption, load_coach, load_settings, progress_bar
from pronounce.cli.streams import one_line, reserved_stdout


def import_(
    media: Annotated[
        Path, typer.Argument(metavar="MEDIA", help="An audio or video file of up to three hours.")
    ],
    subtitles: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="SRT, VTT or ASS. By default, those beside MEDIA or inside it."
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="By default, the file's name.")
    ] = None,
    device: DeviceOption = None,
) -> None:
    """Make a deck from audio or video, with its speaker as the model."""
    import shlex

    from pronounce.importing import import_media

    config = load_settings(device=device)
    with _tidy_exit(), reserved_stdout(), progress_bar() as progress:
        deck = import_media(
            media,
            subtitles,
            name,
            load_coach=lambda: load_coach(config, progress),
            progress=progress,
        )
    print(one_line(deck.summary))
    print(f"To practise it: pronounce practice {shlex.quote(deck.name)}")


@contextmanager
def _tidy_exit() -> Iterator[None]:
    """Closing the terminal, or `kill`, clears the draft away as Ctrl-C does."""
    with ExitStack() as restore:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # not under nohup
                signal.signal(number, signal.default_int_handler)
                restore.callback(signal.signal, number, signal.SIG_DFL)
        yield
