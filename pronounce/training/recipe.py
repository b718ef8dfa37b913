"""Rebuild every trained head from corpus folders."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec
import torch

from pronounce.acoustics.encoder import SOURCE, Encoder, Source
from pronounce.acoustics.pretrained import WHISPER, Pretrained, sha256_of
from pronounce.audio.files import read_audio
from pronounce.audio.formats import AUDIO_SUFFIXES
from pronounce.config import POSTERIORGRAM, Config
from pronounce.errors import InputError
from pronounce.evaluation.corpus import read_corpus
from pronounce.files import write_whole
from pronounce.progress import Progress, quiet
from pronounce.scoring.coach import SHIPPED_MODELS
from pronounce.scoring.registry import Registry, settings_for
from pronounce.training.data import TrainingData
from pronounce.training.export import export_encoder
from pronounce.training.posteriorgram import PosteriorgramSettings

LEARNERS, NOISE = "learners-train", "noise"
HEADS = (".onnx", ".json")
RECIPE = 3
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
    torch.set_num_threads(1)  # stages give each core a job of its own
    names = list(only or [POSTERIORGRAM, *config.scorers])
    data = training_data(corpora, work, seed, config, progress)
    registry = Registry()
    scorers = [
        registry.build(
            name,
            config,
            data.folder / f"{name}-{_digest(data.settings, config.settings.get(name))}",
        )
        for name in names
        if name != POSTERIORGRAM
    ]
    sources = [SHIPPED_MODELS, out]
    if POSTERIORGRAM in names:
        sources += [data.folder / "encoder", data.core_heads()]
    heads = {f.name: f for folder in sources for f in folder.glob("*") if f.suffix in HEADS}
    for scorer in scorers:
        finished = scorer.models / ".finished"
        if not finished.exists():
            scorer.models.mkdir(parents=True, exist_ok=True)
            scorer.train(data)
            finished.touch()
        heads |= {file.name: file for file in scorer.models.iterdir() if file != finished}
    for name, file in heads.items():
        write_whole(out / name, file.read_bytes())


def training_data(
    corpora: Path, work: Path, seed: int, config: Config, progress: Progress
) -> TrainingData:
    settings = settings_for(POSTERIORGRAM, PosteriorgramSettings, config)
    learners = read_corpus(corpora / LEARNERS)
    natives = {
        f.name: read_corpus(f) for f in sorted(corpora.glob("*-train")) if f.name != LEARNERS
    }
    if not natives or not all(u.words and u.total is not None for u in learners):
        raise InputError(f"{corpora} needs native recordings, and learners' with experts' marks")
    noises = sorted(f for f in (corpora / NOISE).rglob("*") if f.suffix.lower() in AUDIO_SUFFIXES)
    inputs = (natives, learners, [*map(str, noises)], settings.encoder, settings.layers, seed)
    folder = work / _digest(RECIPE, *inputs)
    if not (folder / "encoder" / SOURCE).exists():
        source = Source(_pinned(settings.encoder, progress), settings.layers)
        export_encoder(source, source.weights.fetch(config, progress), folder / "encoder")
    encoder = Encoder(folder / "encoder", config, progress)
    sounds = [*map(read_audio, noises)]
    return TrainingData(
        natives, learners, sounds, encoder, folder, settings, config, seed, progress
    )


def _pinned(repository: str, progress: Progress) -> Pretrained:
    """Another Whisper model is pinned as it is today."""
    if repository == WHISPER.repository:
        return WHISPER
    file = Pretrained(repository, "main", WHISPER.path, "").download(progress)
    return Pretrained(repository, file.parent.name, WHISPER.path, sha256_of(file))


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:12]
