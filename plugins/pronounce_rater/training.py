"""Train the raters on phones, words and sentences together."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from pronounce.parallel import in_order
from pronounce.training.batches import Batch, Batches, Mix, squared_error
from pronounce.training.data import TrainingData
from pronounce.training.examples import MISTAKE_MARK, Example, Kind, share_of
from pronounce.training.export import export
from pronounce.training.fitting import Fitting, seeded
from pronounce.training.networks.readers import as_inputs, sizes_of
from pronounce_rater.network import Ensemble, Rater, Scores
from pronounce_rater.settings import FILE, RaterSettings

MIX = Mix({"learner": 32, "native": 6, "mistaken": 14, "off_script": 1}, alone=0.3)
WEIGHTS: dict[Kind, float] = {"learner": 1, "native": 0.5, "mistaken": 0.15, "off_script": 0.02}
MISSED_MISTAKE_WEIGHT = 0.04
CORRELATION_WEIGHT = 0.3


def train(data: TrainingData, settings: RaterSettings, folder: Path) -> None:
    examples, members = data.examples, settings.members
    steps = MIX.steps(examples, settings.epochs)

    def fit(member: int) -> Rater:
        fitting = data.fitting(f"rater {member + 1} of {members}", steps)
        return fit_rater(
            share_of(examples, member, members), fitting, member, data.seed * 100 + member
        )

    ensemble = Ensemble(in_order(fit, range(members)))
    export(ensemble, folder / FILE, **as_inputs(examples[0].evidence))


def fit_rater(examples: Sequence[Example], fitting: Fitting, member: int, seed: int) -> Rater:
    chance = np.random.default_rng(seed)
    rater = seeded(seed, lambda: Rater(member, sizes_of(examples[0].evidence)))
    batches = Batches(examples, MIX, chance, fitting.device)

    def loss() -> Tensor:
        batch = batches.draw()
        return _loss(rater(batch.evidence, chance), batch)

    return fitting.run(rater, loss)


def _loss(marks: Scores, batch: Batch) -> Tensor:
    total = marks.phones.new_zeros(())
    for kind, rows in batch.kinds.items():
        total += WEIGHTS[kind] * (
            squared_error(marks.phones[rows], batch.phone_marks[rows])
            + 0.5 * squared_error(marks.words[rows], batch.word_marks[rows])
            + squared_error(marks.sentence[rows], batch.sentence_marks[rows])
        )
    # Or a plainly wrong sound in otherwise perfect speech would still score well.
    rows = batch.kinds["mistaken"]
    wrong = batch.phone_marks[rows].where(batch.phone_marks[rows] == MISTAKE_MARK, torch.nan)
    total += MISSED_MISTAKE_WEIGHT * squared_error(marks.phones[rows], wrong)
    rows = batch.kinds["learner"]
    agreement = _correlation(marks.phones[rows].flatten(), batch.phone_marks[rows].flatten())
    agreement += _correlation(marks.sentence[rows], batch.sentence_marks[rows])
    return 20 * total - CORRELATION_WEIGHT * agreement


def _correlation(ours: Tensor, theirs: Tensor) -> Tensor:
    """Pearson's r down each column, averaged. An unknown mark counts as the mean."""
    centred = (theirs - theirs.nanmean(0)).nan_to_num()
    return torch.cosine_similarity(ours - ours.mean(0), centred, 0, eps=1e-3).mean()
