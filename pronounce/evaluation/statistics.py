"""Statistics with intervals that resample speakers, since one speaker's recordings are alike.

Each statistic is a function of sums over speakers, so a thousand resamples are one matrix product.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.float64]
Speakers: TypeAlias = Sequence[Numbers]
"""For each speaker, rows of two columns: what the scorer said, and what the experts said."""

RESAMPLES = 1000
FEWEST_SPEAKERS = 5
"""With fewer, an interval would say nothing."""
DIFFERENCE_STEPS = 1000


class Figure(msgspec.Struct):
    """A statistic, its 95% interval, and how many things it is over."""

    value: float
    low: float | None
    high: float | None
    n: int


def mean(speakers: Speakers) -> Figure | None:
    """Of the first column."""
    return _estimate(
        speakers, lambda ours, _: np.array([ours.sum(), len(ours)]), lambda s: s[0] / s[1]
    )


def correlation(speakers: Speakers) -> Figure | None:
    """Pearson's r, or None where either side never varies."""

    def sums(x: Numbers, y: Numbers) -> Numbers:
        return np.array([len(x), x.sum(), y.sum(), x @ x, y @ y, x @ y])

    def pearson(sums: Numbers) -> Numbers:
        x, y, xx, yy, xy = sums[1:] / sums[0]
        x_spread, y_spread = xx - x * x, yy - y * y
        varies = (x_spread > 1e-12 * xx) & (y_spread > 1e-12 * yy)
        return np.where(varies, (xy - x * y) / np.sqrt(x_spread * y_spread), np.nan)

    return _estimate(speakers, sums, pearson)


def speaker_correlation(speakers: Speakers) -> Figure | None:
    """Pearson's r between the speakers' means."""
    means = [rows.mean(0, keepdims=True) for rows in speakers]
    return correlation(means) if len(means) > 2 else None


def auc(speakers: Speakers) -> Figure | None:
    """The chance that a marked row has a higher difference, from 0 to 1, than an unmarked one."""

    def histograms(differences: Numbers, marked: Numbers) -> Numbers:
        steps = np.rint(differences * DIFFERENCE_STEPS).astype(int)
        counts = [np.bincount(steps, each, DIFFERENCE_STEPS + 1) for each in (marked, 1 - marked)]
        return np.concatenate(counts, dtype=np.float64)

    def area(counts: Numbers) -> Numbers:
        marked, unmarked = np.split(counts, 2)
        wins: Numbers = (marked * (unmarked.cumsum(0) - unmarked / 2)).sum(0)
        return wins / (marked.sum(0) * unmarked.sum(0))  # type: ignore[no-any-return]

    return _estimate(speakers, histograms, area)


def _estimate(
    speakers: Speakers,
    sums_of: Callable[[Numbers, Numbers], Numbers],
    statistic: Callable[[Numbers], Numbers],
) -> Figure | None:
    count = len(speakers)
    sums = np.array([sums_of(*rows.T) for rows in speakers])
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    with np.errstate(all="ignore"):
        values = statistic((np.vstack([np.ones(count), draws]) @ sums).T)
    if not np.isfinite(values[0]):
        return None
    figure = Figure(round(float(values[0]), 4), None, None, sum(map(len, speakers)))
    if count >= FEWEST_SPEAKERS:
        bounds = np.percentile(values[np.isfinite(values)], [2.5, 97.5])
        figure.low, figure.high = bounds.round(4).tolist()
    return figure
