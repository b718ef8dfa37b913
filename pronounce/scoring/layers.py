"""The first layers of any network that reads an attempt's phone evidence."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from pronounce.acoustics.evidence import PHONE_MEASURES, SOUND_MEASURES, Evidence
from pronounce.text.phones import PHONES


def dropout(values: Tensor, share: float, chance: Generator | None) -> Tensor:
    """Dropout from the given random numbers (none without): torch's are shared by all threads."""
    if chance is None:
        return values
    kept = chance.integers(256, size=values.shape, dtype=np.uint8) >= share * 256
    return values * torch.from_numpy(kept * np.float32(1 / (1 - share))).to(values.device)


class EvidenceReader(nn.Module):
    """Sentences by phones of evidence in, a vector for each phone out."""

    def __init__(self, features: int, width: int, acoustic: int) -> None:
        super().__init__()
        # A narrow way in for the encoder's features, which also tell who is speaking, and where.
        self.acoustic = nn.Linear(features, acoustic)
        self.expected = nn.Embedding(len(PHONES), 2 * width)
        self.heard = nn.Linear(SOUND_MEASURES + PHONE_MEASURES + acoustic, 2 * width)
        self.compare = nn.Linear(2 * width, width)
        nn.init.normal_(self.expected.weight, std=0.5)

    def forward(self, evidence: Evidence, chance: Generator | None = None) -> Tensor:
        acoustic = self.acoustic(dropout(evidence.features.float(), 0.25, chance))
        heard = self.heard(torch.cat([evidence.sounds, evidence.measures * 2, acoustic], -1))
        both = nn.functional.gelu(heard + self.expected(evidence.phones))
        compared: Tensor = self.compare(dropout(both, 0.125, chance))
        return compared


def alone(evidence: Evidence) -> Evidence:
    """One attempt's evidence as a batch."""
    return Evidence(*(part[None] for part in evidence))
