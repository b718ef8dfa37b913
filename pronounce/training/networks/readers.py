"""The first layers of any network that reads an attempt's phone evidence."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from pronounce.acoustics.evidence import Evidence
from pronounce.text.phones import PHONES

ACOUSTIC_WIDTH = 40


def dropout(values: Tensor, share: float, chance: Generator | None) -> Tensor:
    """Dropout from the given random numbers (none without): torch's are shared by all threads."""
    if chance is None:
        return values
    kept = chance.integers(256, size=values.shape, dtype=np.uint8) >= share * 256
    return (values * torch.from_numpy(kept).to(values.device)).mul_(1 / (1 - share))


class Rows(NamedTuple):
    """`Evidence` as tensors, with the examples of a batch along a first axis."""

    phones: Tensor
    sounds: Tensor
    measures: Tensor
    features: Tensor


class Sizes(NamedTuple):
    sounds: int
    measures: int
    features: int


def sizes_of(evidence: Evidence) -> Sizes:
    return Sizes(*(part.shape[-1] for part in evidence[1:]))


def as_inputs(evidence: Evidence) -> dict[str, Tensor]:
    """One attempt's evidence, as an ensemble takes it."""
    inputs = {name: torch.tensor(part) for name, part in evidence._asdict().items()}
    return inputs | {"features": inputs["features"].float()}


class BroadReader(nn.Module):
    """Sentences by phones of evidence in, a vector for each phone out."""

    def __init__(self, sizes: Sizes, width: int) -> None:
        super().__init__()
        # A narrow way in for the encoder's features, which also tell who is speaking, and where.
        self.acoustic = nn.Linear(sizes.features, ACOUSTIC_WIDTH)
        self.expected = nn.Embedding(len(PHONES), 2 * width)
        self.heard = nn.Linear(sizes.sounds + sizes.measures + ACOUSTIC_WIDTH, 2 * width)
        self.compare = nn.Linear(2 * width, width)
        nn.init.normal_(self.expected.weight, std=0.5)

    def forward(self, evidence: Rows, chance: Generator | None = None) -> Tensor:
        acoustic = self.acoustic(dropout(evidence.features.float(), 0.25, chance))
        heard = self.heard(torch.cat([evidence.sounds, evidence.measures * 2, acoustic], -1))
        both = nn.functional.gelu(heard + self.expected(evidence.phones))
        compared: Tensor = self.compare(dropout(both, 0.125, chance))
        return compared


class LeanReader(nn.Module):
    """Reads only the measures. It errs in other places than a broad one, so they average well."""

    def __init__(self, sizes: Sizes, width: int) -> None:
        super().__init__()
        self.expected = nn.Embedding(len(PHONES), width)
        self.heard = nn.Linear(sizes.measures, width)
        nn.init.normal_(self.expected.weight, std=0.2)

    def forward(self, evidence: Rows, chance: Generator | None = None) -> Tensor:
        heard = self.heard(evidence.measures * 2)
        return nn.functional.gelu(heard + self.expected(evidence.phones))


def reader_for(member: int, sizes: Sizes, width: int) -> nn.Module:
    """Every third member of an ensemble is lean, if there are measures for it to read."""
    lean = member % 3 == 2 and sizes.measures > 0
    return (LeanReader if lean else BroadReader)(sizes, width)


def batch_of_one(*parts: Tensor) -> Rows:
    return Rows(*(part[None] for part in parts))
