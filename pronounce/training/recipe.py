"""Rebuild every trained head from corpus folders."""

import hashlib
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import msgspec

from pronounce.config import Config
from pronounce.errors import InputError, SetupError
from pronounce.evaluation.corpus import read_corpus
from pronounce.files import write_whole
from pronounce.progress import Progress, quiet
from pronounce.scoring.coach import SHIPPED_MODELS
from pronounce.scoring.registry import Registry, settings_for
from pronounce.training.posteriorgram import PosteriorgramSettings
from pronounce.training.workshop import Workshop

POSTERIORGRAM = "posteriorgram"
RECIPE = 2
"""Raised when the stages that an earlier release left in a work folder no longer fit."""


def train(
    corpora: Path,
    out: Path,
    work: Path,
    *,
    seed: int = 0,
    config: Config,
    only: Sequence[str] = (),
    progress: Progress = quiet,
) -> None:
    """Write the heads into `out`. Those that `only` leaves out are the ones that ship.

    Each finished stage stays in `work`, under a name made from all that it depends on, so a second
    run goes on from where the first one stopped.
    """
    if not find_spec("pocketsphinx"):
        raise SetupError('training needs the train extra: pip install ".[train]"')
    host = Registry()
    names = list(only or [POSTERIORGRAM, *config.scorers])
    settings = settings_for(POSTERIORGRAM, PosteriorgramSettings, config)
    natives = read_corpus(corpora / "natives-train")
    learners = read_corpus(corpora / "learners-train")
    if not natives or not learners or not all(u.words and u.total is not None for u in learners):
        raise InputError(f"{corpora} needs native recordings, and learners' with experts' marks")
    folder = work / _digest(RECIPE, natives, learners, settings.encoder, settings.layers, seed)
    scorers = [
        host.build(name, config, folder / f"{name}-{_digest(settings, config.settings.get(name))}")
        for name in names
        if name != POSTERIORGRAM
    ]
    workshop = Workshop(natives, learners, folder, settings, config, seed, progress)

    heads = {file.name: file for file in SHIPPED_MODELS.glob("*.safetensors")}
    heads |= {file.name: file for file in out.glob("*.safetensors")}
    if POSTERIORGRAM in names:
        heads[f"{POSTERIORGRAM}.safetensors"] = workshop.posteriorgram_file()
    for scorer in scorers:
        finished = scorer.models / ".finished"
        if not finished.exists():
            scorer.models.mkdir(parents=True, exist_ok=True)
            scorer.train(workshop)
            finished.touch()
        heads |= {file.name: file for file in scorer.models.iterdir() if file != finished}
    for name, file in heads.items():
        write_whole(out / name, file.read_bytes())


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:12]
