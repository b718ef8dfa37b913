"""What several commands share: options, settings and the progress bar.

`--help` imports every command's module, so they import what is slow inside their functions.
"""

import atexit
import gc
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from pronounce.errors import InputError
from pronounce.progress import Progress, quiet

if TYPE_CHECKING:
    from pronounce import Coach
    from pronounce.config import Config


def scorer_names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group="pronounce.scorers").names)


ScorerOption = Annotated[
    list[str] | None,
    typer.Option(
        "--scorer",
        metavar="NAME",
        help="Use this scorer. Repeat it for several: the first one leads.",
        autocompletion=scorer_names,
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="SCORER.KEY=VALUE",
        help="Change a scorer's setting, as in dtw.classes=10. May be repeated.",
    ),
]
DeviceOption = Annotated[
    str | None,
    typer.Option("--device", metavar="cpu|cuda", help="Where the encoder runs."),
]
MinScoreOption = Annotated[
    float | None,
    typer.Option(
        "--min-score",
        metavar="0-100",
        min=0,
        max=100,
        help="Exit with 1 if a recording scores less, or gets no score.",
    ),
]
FreeOption = Annotated[
    bool, typer.Option("--free", help="With no text: write down what was said, and score that.")
]


def check_free(free: bool, **others: str | None) -> None:
    if free and (given := [name for name, value in others.items() if value is not None]):
        raise InputError(f"give --free or --{given[0]}, not both")


def load_settings(
    scorers: Sequence[str] | None = None,
    overrides: Sequence[str] | None = None,
    device: str | None = None,
) -> "Config":
    """The user's config with the command line's options laid over it."""
    from msgspec.structs import replace

    from pronounce.config import DEVICES, load_config

    if device and not re.match(DEVICES, device):
        raise InputError(f"--device {device}: expected cpu or cuda")
    config = load_config()
    settings = {name: dict(own) for name, own in config.settings.items()}
    for override in overrides or ():
        target, equals, value = override.partition("=")
        name, _, key = target.strip().rpartition(".")
        if not (name and key and equals):
            raise InputError(f"--set {override}: expected SCORER.KEY=VALUE, as in dtw.classes=10")
        settings.setdefault(name, {})[key] = _setting_value(value)
    return replace(
        config,
        scorers=tuple(dict.fromkeys(scorers or config.scorers)),
        settings=settings,
        device=device or config.device,
    )


def _setting_value(text: str) -> object:
    """As in the config file, except that a string needs no quotes."""
    import tomllib

    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text


def load_coach(config: "Config", progress: Progress) -> "Coach":
    # Importing numba makes objects that all live to the end. Searching them for garbage, then and
    # at exit, would take a quarter of the time of `pronounce score`.
    is_cold = "numba" not in sys.modules
    gc.disable()
    try:
        from pronounce import Coach

        return Coach(config=config, progress=progress)
    finally:
        if is_cold:
            gc.freeze()
            atexit.register(gc.freeze)
        gc.enable()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on stderr for the task in hand, if stderr is a terminal. A total of 0 is unknown."""
    if not sys.stderr.isatty():
        yield quiet
        return

    from rich import progress as bars
    from rich.console import Console

    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    shown: dict[str, bars.TaskID] = {}

    def show(task: str, done: float, total: float) -> None:
        if task not in shown:
            for earlier in list(shown):
                display.remove_task(shown.pop(earlier))
            shown[task] = display.add_task(task, total=total or None)
        display.update(shown[task], completed=done, total=total or None)
        if total and done >= total:
            display.stop()
        else:
            display.start()

    try:
        yield show
    finally:
        display.stop()
