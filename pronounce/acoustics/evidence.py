"""Everything known about each phone, as the input of a learned scorer."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pronounce.acoustics.alignment import FILLER, Alignment
from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE, Hearing, Posteriorgram
from pronounce.acoustics.rivals import NOTHING, Rivals
from pronounce.kernel import kernel
from pronounce.text.phones import VOWELS
from pronounce.text.script import Script

LONGEST_PAUSE = 100
ENTROPY = 6  # its place in `goodness`
ENDINGS = [COLUMNS[phone] for phone in ("S", "Z", "T", "D")]


class Evidence(NamedTuple):
    """One row for each phone of `alignment.judged`. Measures are scaled to about unit size."""

    phones: NDArray[np.int64]
    """The expected phone's column."""
    sounds: NDArray[np.float32]
    """For every sound: mean probability, mean log probability, and odds as a rival."""
    measures: NDArray[np.float32]
    """Goodness of pronunciation by each listener, timing, stress and place in the word."""
    features: NDArray[np.float32]
    """The encoder's features, averaged over the phone and over the layers."""

    @property
    def haze(self) -> float:
        """The main listener's mean entropy, in nats: about 0.4 in a studio, and 0.7 at home."""
        return float(self.measures[:, ENTROPY].mean())


def gather_evidence(
    script: Script,
    alignment: Alignment,
    rivals: Sequence[Rivals],
    pooled: Rivals,
    posteriorgram: Posteriorgram,
    features: NDArray[np.float32],
) -> Evidence:
    """`rivals` are the main listener's, then each second opinion's."""
    read = [*compress(alignment.phones, alignment.judged)]
    expected = np.array([COLUMNS[phone.phone] for phone in read])
    words, stresses, starts, ends, columns = np.array([phone[1:] for phone in read]).T
    rows, lengths = np.arange(len(read)), ends - starts

    bounds = np.stack([starts, ends], 1)

    def mean(frames: NDArray[np.float32]) -> NDArray[np.float32]:
        means = sums(frames, bounds)
        means /= lengths[:, None].astype(np.float32)
        return means

    def goodness(hearing: Hearing, its_rivals: Rivals) -> list[ArrayLike]:
        logs = mean(hearing.log_phones)
        others = its_rivals.instead.copy()
        others[rows, columns] = -np.inf
        return [
            mean(hearing.phones)[rows, columns] * 2 - 1,
            logs[rows, columns] / 4,
            _squash(others[:, :NOTHING].max(1)),
            _squash(others[:, NOTHING]),
            _squash(its_rivals.after[:, : len(VOWELS)].max(1)),
            _squash(its_rivals.after[:, len(VOWELS) : NOTHING].max(1)),
            -mean(hearing.phones * hearing.log_phones).sum(1),
        ]

    probabilities, logs = mean(posteriorgram.phones), mean(posteriorgram.log_phones)

    # A reader may pause at a comma for as long as they like.
    next_starts = np.append(starts[1:], ends[-1])
    gaps = np.stack([alignment.columns == SILENCE, alignment.columns == FILLER], 1)
    pause, filler = sums(gaps.astype(np.float32), np.stack([ends, next_starts], 1)).T
    pause[[bool(script.words[word].pause) for word in words]] = 0
    vowel = expected < len(VOWELS)

    measures: list[ArrayLike] = [
        *goodness(posteriorgram, rivals[0]),
        (logs[rows, columns] - logs.max(1)) / 4,
        # Odds grow with a phone's length, and a word said alone is slow.
        _squash(pooled.instead[:, :NOTHING].max(1) * 3 / np.sqrt(lengths + 3)),
        (pooled.instead[:, :NOTHING].max(1) / np.sqrt(lengths + 3)).clip(0, 8) / 3,
        _squash(pooled.instead[:, NOTHING]),
        _squash(pooled.after.max(1)),
        _squash(pooled.after[:, ENDINGS].max(1)),
        np.full(len(read), len(script.words) == 1),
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
    for opinion, its_rivals in zip(posteriorgram.second_opinions, rivals[1:], strict=True):
        measures += goodness(opinion, its_rivals)
    by_layer = mean(features).reshape(len(read), len(posteriorgram.second_opinions), -1)
    sounds: list[ArrayLike] = [probabilities * 2, logs / 4 + 2, _squash(rivals[0].instead) + 1]
    return Evidence(
        expected,
        np.concatenate(sounds, 1, dtype=np.float32),
        np.stack(measures, 1, dtype=np.float32),
        by_layer.mean(1),
    )


@kernel
def sums(frames: NDArray[np.float32], bounds: NDArray[np.int64]) -> NDArray[np.float32]:
    """Of the frames from each start up to its end."""
    totals = np.zeros((len(bounds), frames.shape[1]), np.float32)
    for row, (start, end) in enumerate(bounds):
        for frame in range(start, end):
            for column in range(frames.shape[1]):
                totals[row, column] += frames[frame, column]
    return totals


def _squash(ratios: NDArray[np.float32]) -> NDArray[np.float32]:
    return (np.arcsinh(ratios / 3) / 2).astype(np.float32)
