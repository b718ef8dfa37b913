"""Train the network that hears which syllable of a word was stressed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from pronounce.acoustics.stress import measure_syllables
from pronounce.scoring.attempt import Attempt
from pronounce.training.clips import Clip
from pronounce.training.export import export
from pronounce.training.fitting import Fitting, seeded
from pronounce.training.networks.small import Weigher

STEPS = 2500
BATCH = 256
RIGHT_STRESS = 10  # the experts' other mark is 5


class StressedWord(NamedTuple):
    measures: NDArray[np.float32]
    """A row for each syllable."""
    stressed: int
    agreed: float
    """The share of the experts who hear it there. The others do not say where it was instead."""


def words_of(attempt: Attempt, clip: Clip) -> Iterator[StressedWord]:
    alignment = attempt.alignment
    if all(len(word.syllables) == 1 for word in alignment.pronunciations):
        return
    syllables = measure_syllables(alignment, attempt.posteriorgram, attempt.levels, attempt.pitch)
    first_word = clip.sounds[0].word if clip.sounds else 0
    for number in np.unique(syllables.words).tolist():
        measures, agreed = syllables.measures[syllables.words == number], 1.0
        stresses = [syllable.stress for syllable in alignment.pronunciations[number].syllables]
        if clip.kind == "native":  # as it was said, which may not be as the dictionary has it
            sounds = [s for s in clip.sounds if s.word == first_word + number and s.stress_known]
            stresses = [*{sound.syllable: sound.stress for sound in sounds}.values()]
        elif clip.rated:
            word = clip.rated.words[number]
            marks = word.raters.get("stress") or [word.stress or RIGHT_STRESS]
            agreed = float(np.mean(np.array(marks) == RIGHT_STRESS))
            if len(attempt.script.words[number].pronunciations) > 1:
                continue
        if len(stresses) == len(measures) and stresses.count(1) == 1:
            yield StressedWord(measures, stresses.index(1), agreed)


def fit(words: Sequence[StressedWord], fitting: Fitting, seed: int, file: Path) -> None:
    device = fitting.device
    measures = pad_sequence([torch.from_numpy(w.measures) for w in words], True).to(device)
    places = torch.arange(measures.shape[1], device=device)
    real = places < torch.tensor([[len(word.measures)] for word in words], device=device)
    stressed = places == torch.tensor([[word.stressed] for word in words], device=device)
    agreed = torch.tensor([word.agreed for word in words], device=device)
    network, chance = seeded(seed, lambda: Weigher(measures.shape[2])), np.random.default_rng(seed)

    def loss() -> Tensor:
        picks = chance.integers(len(words), size=BATCH)
        logs: Tensor = network(measures[picks]).where(real[picks], -1e4).log_softmax(1)
        elsewhere = logs.where(~stressed[picks], -1e4).logsumexp(1)
        there = logs[stressed[picks]]
        return -(agreed[picks] * there + (1 - agreed[picks]) * elsewhere).mean()

    replace(fitting, learning_rate=6e-3, weight_decay=0.05).run(network, loss)
    export(network, file, measures=measures[0].cpu())
