"""`pronounce train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from pronounce.cli.common import DeviceOption, SetOption, load_settings, progress_bar, scorer_names
from pronounce.cli.streams import say
from pronounce.errors import InputError, SetupError

EXTRA = ("torch", "onnx", "pocketsphinx")


def train(
    corpora: Annotated[
        Path,
        typer.Argument(
            metavar="CORPORA",
            help="A folder with learners-train/, and natives' corpora named *-train/.",
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where the trained heads are written.")
    ] = Path("trained"),
    work: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="Where finished steps are kept, so that a run can resume. [default: OUT-work]",
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="HEAD", help="Train only this head. May be repeated."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The random seed.")] = 0,
    overrides: SetOption = None,
    device: DeviceOption = None,
) -> None:
    """Train the models from corpus folders.

    If it is interrupted, run the same command again to go on.
    """
    config = load_settings(None, overrides, device)

    if absent := [name for name in EXTRA if not find_spec(name)]:
        raise SetupError(
            f'training needs {absent[0]}, from the train extra: pip install ".[train]"'
        )

    from pronounce.config import POSTERIORGRAM
    from pronounce.training import recipe

    if unknown := set(config.settings) - {POSTERIORGRAM, *scorer_names()}:
        raise InputError(f"there are settings for {min(unknown)}, but no head has that name")
    work = work or Path(f"{out.resolve()}-work")
    with progress_bar() as progress:
        recipe.train(
            corpora, out, work, seed=seed, config=config, only=only or (), progress=progress
        )
    say(f"done; {work} can be deleted")
    say(f"to score with these heads, put models = '{out.resolve()}' in the config")
