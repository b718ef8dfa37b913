"""A Bi-LSTM whose attention pools the steps for a native/non-native classifier and a metric."""

from collections.abc import Iterable
from typing import NamedTuple

import torch
from numpy.random import Generator
from torch import Tensor, nn

from pronounce.training.networks.readers import Rows, Sizes, batch_of_one, dropout, reader_for

ATTENTION_WIDTH = 32
METRIC_WIDTH = 16


class Outputs(NamedTuple):
    attention: Tensor
    """Each step's logit."""
    native: Tensor
    """The log odds that the speaker is a native."""
    embedding: Tensor
    """Natives lie at the origin."""


class Classifier(nn.Module):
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

    def forward(self, evidence: Rows, chance: Generator | None = None) -> Outputs:
        own = self.reader(evidence, chance)
        steps = self.mix(dropout(torch.cat([own, self.context(own)[0]], -1), 0.125, chance))
        overall = steps.mean(1)
        attention = self.attention(torch.cat([steps, overall[:, None].expand_as(steps)], -1))
        # The mean too: attention alone would classifier a paragraph by its single worst sound.
        pooled = torch.cat([(attention.softmax(1) * steps).sum(1), overall], -1)
        return Outputs(attention[..., 0], self.classifier(pooled)[:, 0], self.metric(pooled))


class Ensemble(nn.Module):
    """Classifiers trained from different seeds, averaged."""

    def __init__(self, members: Iterable[Classifier]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(
        self, phones: Tensor, sounds: Tensor, measures: Tensor, features: Tensor
    ) -> Outputs:
        """For one attempt."""
        evidence = batch_of_one(phones, sounds, measures, features)
        attention, native, embedding = zip(*(each(evidence) for each in self.members), strict=True)
        return Outputs(
            torch.cat(attention).mean(0),
            torch.cat(native).mean(0),
            torch.cat(embedding, -1)[0] / len(self.members) ** 0.5,
        )
