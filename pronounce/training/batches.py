"""Batches of examples, all cut to one length."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from pronounce.acoustics.evidence import Evidence
from pronounce.training.examples import Example, Kind

SHORT_SHARE = 0.08  # of batches, cut to about a word, as in a drill
SHORT_LENGTHS = (2, 9)


class Batch(NamedTuple):
    """Examples by phones. The fields are those of `Example`."""

    evidence: Evidence
    phone_marks: Tensor
    word_marks: Tensor
    syllables: Tensor
    sentence_marks: Tensor
    kinds: dict[Kind, slice]
    """Which examples are of each kind."""


class Batches:
    """Lengths follow the learners' sentences, so length gives away nobody's class."""

    def __init__(
        self, examples: Sequence[Example], mix: Mapping[Kind, int], chance: Generator, device: str
    ) -> None:
        self._mix, self._chance, self._device = mix, chance, device
        self._pools: dict[Kind, list[Example]] = defaultdict(list)
        for example in sorted(examples, key=lambda example: len(example.syllables)):
            self._pools[example.kind].append(example)
        self._lengths = {
            kind: np.array([len(example.syllables) for example in pool])
            for kind, pool in self._pools.items()
        }

    def draw(self) -> Batch:
        short = self._chance.random() < SHORT_SHARE
        lengths = np.arange(*SHORT_LENGTHS) if short else self._lengths["learner"]
        length = int(self._chance.choice(lengths))
        chosen: list[Example] = []
        kinds = {}
        for kind, count in self._mix.items():
            picked = self._pick(kind, count, length, whole=kind == "learner" and not short)
            kinds[kind] = slice(len(chosen), len(chosen) + len(picked))
            chosen += picked
        starts = [self._chance.integers(len(e.syllables) - length + 1) for e in chosen]

        def stack(rows: Sequence[Tensor] | Sequence[np.ndarray]) -> Tensor:
            cut = [np.asarray(r)[s : s + length] for r, s in zip(rows, starts, strict=True)]
            return torch.from_numpy(np.stack(cut)).to(self._device)

        sentences = np.stack([example.sentence_marks for example in chosen])
        # A mark for a sentence does not hold for a small part of it, unless all of it is perfect.
        part = np.array([length < 0.6 * len(example.syllables) for example in chosen])
        sentences[part & (sentences[:, 0] > 0) & (sentences[:, 0] < 1) & (not short)] = np.nan
        word_marks = stack([example.word_marks for example in chosen])
        sentence_marks = torch.from_numpy(sentences).to(self._device)
        if short:
            imperfect = (sentence_marks[:, :1] > 0) & (sentence_marks[:, :1] < 1)
            own = (word_marks.mean(1, keepdim=True) + sentence_marks[:, :2]) / 2
            sentence_marks[:, :2] = own.where(imperfect, sentence_marks[:, :2])
        return Batch(
            Evidence(*map(stack, zip(*(example.evidence for example in chosen), strict=True))),
            stack([example.phone_marks for example in chosen]),
            word_marks,
            stack([example.syllables for example in chosen]),
            sentence_marks,
            kinds,
        )

    def _pick(self, kind: Kind, count: int, length: int, whole: bool) -> list[Example]:
        lengths = self._lengths.get(kind, np.empty(0))
        first = int(lengths.searchsorted(length))
        end = int(lengths.searchsorted(length, "right")) if whole else len(lengths)
        if first == end:
            return []
        return [self._pools[kind][i] for i in self._chance.integers(first, end, count)]


def known_mean(losses: Tensor, labels: Tensor) -> Tensor:
    """The mean loss over the labels that are not NaN."""
    known = ~labels.isnan()
    return (losses * known).sum() / known.sum().clamp(min=1)


def squared_error(predicted: Tensor, labels: Tensor) -> Tensor:
    return known_mean((predicted - labels.nan_to_num()).square(), labels)
