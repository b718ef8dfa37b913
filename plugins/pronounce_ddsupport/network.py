"""A Bi-LSTM whose attention pools the steps for a native/non-native classifier and a metric."""

from typing import NamedTuple

import torch
from numpy.random import Generator
from torch import Tensor, nn

from pronounce.acoustics.evidence import SOUND_MEASURES, Evidence
from pronounce.scoring.layers import Sizes, dropout, reader_for

ATTENTION_WIDTH = 32
METRIC_WIDTH = 16
FRAMES_PER_STEP = 4


class Judgement(NamedTuple):
    attention: Tensor
    """Each step's logit."""
    native: Tensor
    """The log odds that the speaker is a native."""
    embedding: Tensor
    """Natives lie at the origin."""


class Judge(nn.Module):
    def __init__(self, member: int, sizes: Sizes, width: int = 96) -> None:
        super().__init__()
        self.reader = reader_for(member, sizes, width)
        self.context = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.mix = nn.Sequential(nn.Linear(2 * width, width), nn.GELU())
        self.attention = nn.Sequential(
            nn.Linear(2 * width, ATTENTION_WIDTH), nn.Tanh(), nn.Linear(ATTENTION_WIDTH, 1)
        )
        self.classifier = nn.Linear(2 * width, 1)
        self.metric = nn.Linear(2 * width, METRIC_WIDTH)

    def forward(self, evidence: Evidence, chance: Generator | None = None) -> Judgement:
        own = self.reader(evidence, chance)
        steps = self.mix(dropout(torch.cat([own, self.context(own)[0]], -1), 0.125, chance))
        overall = steps.mean(1)
        attention = self.attention(torch.cat([steps, overall[:, None].expand_as(steps)], -1))
        # The mean too: attention alone would judge a paragraph by its single worst sound.
        pooled = torch.cat([(attention.softmax(1) * steps).sum(1), overall], -1)
        return Judgement(attention[..., 0], self.classifier(pooled)[:, 0], self.metric(pooled))


class Jury(nn.Module):
    """Judges trained from different seeds, and the fixed projection that gives the map's angle."""

    bearing: Tensor

    def __init__(self, sizes: Sizes, members: int, published: bool) -> None:
        super().__init__()
        self.published = published
        self.judges = nn.ModuleList(Judge(member, sizes) for member in range(members))
        self.register_buffer("bearing", torch.zeros(members * METRIC_WIDTH))

    def forward(self, evidence: Evidence) -> Judgement:
        attention, native, embedding = zip(*(judge(evidence) for judge in self.judges), strict=True)
        return Judgement(
            torch.stack(attention).mean(0),
            torch.stack(native).mean(0),
            torch.cat(embedding, -1) / len(self.judges) ** 0.5,
        )


def stacked_frames(features: Tensor) -> Evidence:
    """The paper's input: runs of the encoder's frames joined into steps, with no text."""
    steps = len(features) // FRAMES_PER_STEP
    return Evidence(
        torch.zeros(steps, dtype=torch.int64),
        torch.zeros(1).expand(steps, SOUND_MEASURES),
        torch.zeros(steps, 0),
        features[: steps * FRAMES_PER_STEP].reshape(steps, -1),
    )
