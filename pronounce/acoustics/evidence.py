"""Everything known about each phone that was read, as the input of a learned scorer."""

from typing import NamedTuple

import numpy as np
import torch
from numba import njit
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from pronounce.acoustics.alignment import FILLER, Alignment
from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE, Hearing, Posteriorgram
from pronounce.acoustics.rivals import NOTHING, Rivals, weigh_rivals
from pronounce.text.phones import VOWELS
from pronounce.text.script import Script

SOUND_MEASURES = 3 * (SILENCE + 1)
LONGEST_PAUSE = 100


class Evidence(NamedTuple):
    """One row for each phone that was read. Measures are scaled to about unit size."""

    phones: Tensor
    """The expected phone's column."""
    sounds: Tensor
    """For every sound: mean probability, mean log probability, and odds as a rival."""
    measures: Tensor
    """Goodness of pronunciation by each listener, timing, stress and place in the word."""
    features: Tensor
    """The encoder's features, averaged over the phone and over the layers."""


def gather_evidence(
    script: Script,
    alignment: Alignment,
    rivals: Rivals,
    posteriorgram: Posteriorgram,
    features: Tensor,
) -> Evidence:
    read = [phone for phone in alignment.phones if phone.read]
    expected = np.array([COLUMNS[phone.phone] for phone in read])
    words, stresses, starts, ends, columns = np.array([phone[1:] for phone in read]).T
    rows, lengths = np.arange(len(read)), ends - starts

    bounds = np.stack([starts, ends], 1)

    def mean(frames: NDArray[np.float32]) -> NDArray[np.float32]:
        sums = _sums(frames, bounds)
        sums /= lengths[:, None].astype(np.float32)
        return sums

    def goodness(hearing: Hearing, its_rivals: Rivals) -> list[ArrayLike]:
        logs = mean(hearing.log_phones)
        others = its_rivals.instead.copy()
        others[rows, columns] = -np.inf
        return [
            mean(hearing.phones)[rows, columns] * 2 - 1,
            logs[rows, columns] / 4,
            _squash(others[:, :NOTHING].max(1)),
            _squash(others[:, NOTHING]),
            -mean(hearing.phones * hearing.log_phones).sum(1),
        ]

    probabilities, logs = mean(posteriorgram.phones), mean(posteriorgram.log_phones)

    # A reader may pause at a comma for as long as they like.
    next_starts = np.append(starts[1:], ends[-1])
    gaps = np.stack([alignment.columns == SILENCE, alignment.columns == FILLER], 1)
    pause, filler = _sums(gaps.astype(np.float32), np.stack([ends, next_starts], 1)).T
    pause[[bool(script.words[word].pause) for word in words]] = 0
    vowel = expected < len(VOWELS)

    measures: list[ArrayLike] = [
        *goodness(posteriorgram, rivals),
        (logs[rows, columns] - logs.max(1)) / 4,
        _squash(rivals.after[:, : len(VOWELS)].max(1)),
        _squash(rivals.after[:, len(VOWELS) : NOTHING].max(1)),
        mean(posteriorgram.stress[:, None])[:, 0] / 4,
        np.log(lengths / 5),
        np.log1p(np.minimum(pause, LONGEST_PAUSE) / 4),
        np.log1p(np.minimum(filler, LONGEST_PAUSE) / 4),
        columns != expected,
        vowel & (stresses == 1),
        vowel & (stresses == 0),
        np.diff(words, prepend=-1) != 0,
        np.diff(words, append=-1) != 0,
    ]
    for opinion in posteriorgram.second_opinions:
        measures += goodness(opinion, weigh_rivals(alignment, opinion))
    by_layer = mean(features.numpy()).reshape(len(read), len(posteriorgram.second_opinions), -1)
    sounds: list[ArrayLike] = [probabilities * 2, logs / 4 + 2, _squash(rivals.instead) + 1]
    return Evidence(
        torch.from_numpy(expected),
        torch.from_numpy(np.concatenate(sounds, 1, dtype=np.float32)),
        torch.from_numpy(np.stack(measures, 1, dtype=np.float32)),
        torch.from_numpy(by_layer.mean(1)),
    )


@njit(cache=True, nogil=True)
def _sums(frames: NDArray[np.float32], bounds: NDArray[np.int64]) -> NDArray[np.float32]:
    sums = np.zeros((len(bounds), frames.shape[1]), np.float32)
    for row, (start, end) in enumerate(bounds):
        for frame in range(start, end):
            for column in range(frames.shape[1]):
                sums[row, column] += frames[frame, column]
    return sums


def _squash(ratios: NDArray[np.float32]) -> NDArray[np.float32]:
    return (np.arcsinh(ratios / 3) / 2).astype(np.float32)
