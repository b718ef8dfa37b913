"""Batches of examples, all cut to one length."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from pronounce.training.examples import Example, Kind
from pronounce.training.networks.readers import Rows

ALONE_MIX: dict[Kind, int] = {"learner": 32, "native": 48, "mistaken": 48, "off_script": 0}


@dataclass(frozen=True)
class Mix:
    counts: Mapping[Kind, int]
    """Of each kind, in a batch of sentences."""
    alone: float
    """The share of the batches that hold words said alone."""

    def steps(self, examples: Sequence[Example], epochs: float) -> int:
        """How many batches go through the learners' sentences that many times."""
        sentences = sum(example.kind == "learner" and not example.alone for example in examples)
        return round(epochs * sentences / self.counts["learner"] / (1 - self.alone))


class Batch(NamedTuple):
    """Examples by phones. The fields are those of `Example`."""

    evidence: Rows
    phone_marks: Tensor
    word_marks: Tensor
    syllables: Tensor
    sentence_marks: Tensor
    kinds: dict[Kind, slice]
    """Which examples are of each kind."""


class Batches:
    """Lengths follow the learners' sentences, so length gives away nobody's class."""

    def __init__(
        self, examples: Sequence[Example], mix: Mix, chance: Generator, device: str
    ) -> None:
        self._mix, self._chance, self._device = mix, chance, device
        self._pools: dict[tuple[Kind, bool], list[Example]] = defaultdict(list)
        for example in sorted(examples, key=lambda example: len(example.syllables)):
            self._pools[example.kind, example.alone].append(example)
        self._lengths = {
            key: np.array([len(example.syllables) for example in pool])
            for key, pool in self._pools.items()
        }

    def draw(self) -> Batch:
        alone = ("learner", True) in self._lengths and self._chance.random() < self._mix.alone
        length = int(self._chance.choice(self._lengths["learner", alone]))
        chosen: list[Example] = []
        kinds = {}
        for kind, count in self._mix.counts.items():
            picked = self._pick(kind, alone, ALONE_MIX[kind] if alone else count, length)
            kinds[kind] = slice(len(chosen), len(chosen) + len(picked))
            chosen += picked
        starts = self._chance.integers([len(e.syllables) - length + 1 for e in chosen]).tolist()

        def stack(rows: Sequence[np.ndarray]) -> Tensor:
            cut = [r[s : s + length] for r, s in zip(rows, starts, strict=True)]
            return torch.from_numpy(np.stack(cut)).to(self._device)

        sentences = np.stack([example.sentence_marks for example in chosen])
        # A mark for a sentence does not hold for a small part of it, unless all of it is perfect.
        part = np.array([length < 0.6 * len(example.syllables) for example in chosen])
        sentences[part & (sentences[:, 0] > 0) & (sentences[:, 0] < 1)] = np.nan
        return Batch(
            Rows(*map(stack, zip(*(example.evidence for example in chosen), strict=True))),
            stack([example.phone_marks for example in chosen]),
            stack([example.word_marks for example in chosen]),
            stack([example.syllables for example in chosen]),
            torch.from_numpy(sentences).to(self._device),
            kinds,
        )

    def _pick(self, kind: Kind, alone: bool, count: int, length: int) -> list[Example]:
        lengths = self._lengths.get((kind, alone), np.empty(0))
        first = int(lengths.searchsorted(length))
        whole = alone or kind == "learner"
        end = int(lengths.searchsorted(length, "right")) if whole else len(lengths)
        if first == end:
            return []
        return [self._pools[kind, alone][i] for i in self._chance.integers(first, end, count)]


def known_mean(losses: Tensor, labels: Tensor) -> Tensor:
    """The mean loss over the labels that are not NaN."""
    known = ~labels.isnan()
    return (losses * known).sum() / known.sum().clamp(min=1)


def squared_error(predicted: Tensor, labels: Tensor) -> Tensor:
    return known_mean((predicted - labels.nan_to_num()).square(), labels)
