"""Train the network that tells extra words from wrong sounds, on texts with words taken out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from pronounce.acoustics.extra_speech import candidates
from pronounce.scoring.attempt import Attempt
from pronounce.training.clips import Clip
from pronounce.training.export import export
from pronounce.training.fitting import Fitting, seeded
from pronounce.training.mistakes import with_mistakes, without_words
from pronounce.training.networks.small import Weigher
from pronounce.training.replay import Replayed

STEPS = 2500
BATCH = 256
FLUENT = 7
"""Below this mark learners really do add words, and the corpus does not say where."""


class Row(NamedTuple):
    measures: NDArray[np.float32]
    extra: bool
    weight: float


def rows_of(attempt: Replayed, clip: Clip, chance: Generator) -> Iterator[Row]:
    weight = 1.0 if not clip.rated or (clip.rated.fluency or FLUENT) >= FLUENT else 0.3
    yield from (Row(measures, False, weight) for _, measures in _candidates(attempt))
    if not attempt.rough_alignment.read.all():
        return
    said = dict(enumerate(attempt.rough_alignment.pronunciations))
    if chance.random() < 0.5:
        mistaken, _ = with_mistakes(attempt.script, said, attempt.script, chance)
        yield from (Row(m, False, weight) for _, m in _candidates(attempt.reading(mistaken)))
    if shorter := without_words(attempt.script, chance):
        script, gone = shorter
        found = _candidates(attempt.reading(script))
        yield from (Row(m, True, 1.0) for after, m in found if after == gone.start - 1)


def fit(rows: Sequence[Row], fitting: Fitting, seed: int, file: Path) -> None:
    measures, extra, weights = (
        torch.tensor(np.array(part), dtype=torch.float32, device=fitting.device)
        for part in zip(*rows, strict=True)
    )
    network, chance = seeded(seed, lambda: Weigher(measures.shape[1])), np.random.default_rng(seed)

    def loss() -> Tensor:
        picks = chance.integers(len(rows), size=BATCH)
        logits = network(measures[picks])
        return functional.binary_cross_entropy_with_logits(logits, extra[picks], weights[picks])

    replace(fitting, learning_rate=6e-3, weight_decay=0.05).run(network, loss)
    export(network, file, measures=measures[:2].cpu())


def _candidates(attempt: Attempt) -> Iterator[tuple[int, NDArray[np.float32]]]:
    found = candidates(
        attempt.script, attempt.rough_alignment, attempt.posteriorgram, attempt.levels
    )
    return ((stretch.after, measures) for stretch, measures in zip(*found, strict=True))
