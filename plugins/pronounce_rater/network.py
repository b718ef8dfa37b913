"""A small recurrent network over phone evidence, and an ensemble of them."""

from typing import NamedTuple

import torch
from numpy.random import Generator
from torch import Tensor, nn

from pronounce.training.networks.readers import (
    BroadReader,
    Rows,
    Sizes,
    batch_of_one,
    dropout,
    reader_for,
)


class Scores(NamedTuple):
    """From 0 to about 1."""

    phones: Tensor
    words: Tensor
    """For each phone, its word's."""
    sentence: Tensor
    """Total, accuracy, fluency and prosody."""


class Rater(nn.Module):
    def __init__(self, member: int, sizes: Sizes, width: int = 96) -> None:
        super().__init__()
        self.reader = reader_for(member, sizes, width)
        self.context = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.overall = nn.Sequential(nn.Linear(2 * width, width), nn.GELU())
        self.local = nn.Sequential(nn.Linear(3 * width, width), nn.GELU(), nn.Linear(width, 2))
        self.sentence = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, 4))

    def forward(self, evidence: Rows, chance: Generator | None = None) -> Scores:
        own = self.reader(evidence, chance)
        phones = dropout(torch.cat([own, self.context(own)[0]], -1), 0.125, chance)
        # A mean, so that a paragraph is marked on the same scale as a sentence.
        overall = self.overall(phones).mean(1)
        local = self.local(torch.cat([phones, overall[:, None].expand_as(own)], -1))
        phone_marks, word_marks = (local + 2).sigmoid().unbind(-1)
        return Scores(phone_marks, word_marks, self.sentence(overall) / 4 + 0.75)


class Ensemble(nn.ModuleList):
    """Raters trained from different seeds, averaged."""

    def forward(self, phones: Tensor, sounds: Tensor, measures: Tensor, features: Tensor) -> Scores:
        """For one attempt."""
        evidence = batch_of_one(phones, sounds, measures, features)
        opinions = [rater(evidence) for rater in self]
        of_phones, of_words, _ = zip(*opinions, strict=True)
        # A lean rater finds wrong sounds, but does not hear the accent of a whole sentence.
        broad = [
            opinion.sentence
            for opinion, rater in zip(opinions, self, strict=True)
            if isinstance(rater.reader, BroadReader)
        ]
        return Scores(
            *(torch.cat(each).mean(0).clamp(0, 1) for each in (of_phones, of_words, broad))
        )
