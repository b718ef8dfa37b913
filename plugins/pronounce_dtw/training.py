"""Distil natives' posteriorgrams into the model reader, and put the costs on the experts' scale."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pronounce.plugin import Attempt, Network
from pronounce.training.data import TrainingData
from pronounce.training.export import export
from pronounce.training.fitting import seeded
from pronounce.training.store import Encoded
from pronounce_dtw.distance import compare
from pronounce_dtw.model_reading import PARTS, spelled_out
from pronounce_dtw.network import ModelReader
from pronounce_dtw.settings import CALIBRATION_FILE, MODEL_FILE, Calibration, DtwSettings
from pronounce_dtw.sparse import compact

CLASSES_LEARNT = 24
BATCH_READINGS = 8
MOST_READINGS = 6000
CALIBRATING_CLIPS = 600
NATIVE_FRAMES_FLAGGED = 0.004
NATIVE_SCORE = 97


class Reading(NamedTuple):
    rows: NDArray[np.int64]
    """As `spelled_out` gives them."""
    said: NDArray[np.bool_]
    """Which rows the rest describe."""
    classes: NDArray[np.int64]
    shares: NDArray[np.float32]
    lengths: NDArray[np.float32]


def train(data: TrainingData, settings: DtwSettings, folder: Path) -> None:
    # What holds given phones is a cut-out, or has a sound changed.
    clean = [e for e in data.natives if not e.clip.augmented and not e.clip.phones]
    clean = _spread(clean, MOST_READINGS)
    states = next(data.attempt(clean[0]).posteriorgram.states()).shape[1]
    readings = data.each("Hearing natives", clean, lambda e, _: _reading(data.attempt(e)))
    reader = _fit(readings, states, data, settings.epochs)
    export(reader, folder / MODEL_FILE, phones=torch.from_numpy(readings[0].rows))
    calibration = _calibrate(data, Network(folder / MODEL_FILE), settings)
    (folder / CALIBRATION_FILE).write_bytes(msgspec.json.encode(calibration))


def _reading(attempt: Attempt) -> Iterator[Reading]:
    if not attempt.alignment.read.all():
        return
    rows, places = spelled_out(attempt)
    starts, ends = np.array([(phone.start, phone.end) for phone in attempt.alignment.phones]).T
    middles = starts[:, None] + (ends - starts)[:, None] * (np.arange(PARTS) + 0.5) / PARTS
    chosen, order = np.unique(middles.astype(int).ravel(), return_inverse=True)
    frames = np.isin(np.arange(attempt.frames), chosen)
    sparse = compact(attempt.posteriorgram.states(frames), CLASSES_LEARNT)
    said = np.isin(np.arange(len(rows)), places)
    classes, shares = sparse.classes[order].astype(np.int64), sparse.unit_roots()[order] ** 2
    yield Reading(rows, said, classes, shares, (ends - starts).astype(np.float32))


def _fit(
    readings: Sequence[Reading], states: int, data: TrainingData, epochs: float
) -> ModelReader:
    reader, chance = (
        seeded(data.seed, lambda: ModelReader(states)),
        np.random.default_rng(data.seed),
    )
    fitting = data.fitting("dtw's model reader", round(epochs * len(readings) / BATCH_READINGS))

    def loss() -> Tensor:
        picked = [readings[i] for i in chance.integers(len(readings), size=BATCH_READINGS)]
        rows, said, classes, shares, lengths = (
            torch.from_numpy(np.concatenate(part)).to(fitting.device)
            for part in zip(*picked, strict=True)
        )
        summaries, logs = reader.read(rows)
        logits = reader.states(summaries[said].flatten(0, 1))
        surprise = logits.logsumexp(1) - (logits.gather(1, classes) * shares).sum(1)
        total: Tensor = surprise.mean() + (logs[said] - lengths.log()).square().mean()
        return total

    return replace(fitting, weight_decay=0.02).run(reader, loss)


def _calibrate(data: TrainingData, network: Network, settings: DtwSettings) -> Calibration:
    sentences = [e for e in data.clips if not e.clip.augmented and len(e.clip.text.split()) > 2]
    learners = _spread([e for e in sentences if e.clip.rated], CALIBRATING_CLIPS)
    natives = _spread(
        [e for e in sentences if e.clip.sounds and not e.clip.phones], CALIBRATING_CLIPS
    )
    of_learners, of_natives = (
        data.each(
            "Calibrating dtw", clips, lambda e, _: [compare(data.attempt(e), network, settings)]
        )
        for clips in (learners, natives)
    )
    # The line through the typical native and the typical learner.
    at_native = float(np.median([found.distance for found in of_natives]))
    at_learner = float(np.mean([found.distance for found in of_learners]))
    mark = float(np.mean([e.clip.rated.total or 0 for e in learners if e.clip.rated]))
    slope = (at_learner - at_native) / (NATIVE_SCORE - 10 * mark)
    best = at_native - (100 - NATIVE_SCORE) * slope
    costs = np.concatenate([found.costs for found in of_natives])
    flag_cost = float(np.quantile(costs, 1 - NATIVE_FRAMES_FLAGGED))
    return Calibration((best, best + 100 * slope), flag_cost)


def _spread(clips: list[Encoded], count: int) -> list[Encoded]:
    return clips[:: -(-len(clips) // count) or 1]
