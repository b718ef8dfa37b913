"""A learner's own take, with a model's melody and timing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pronounce.audio.resynthesis import Numbers, resynthesise
from pronounce.audio.samples import SAMPLE_RATE, Samples, faded

Seconds = tuple[float, float]

LENGTHS = (0.35, 2.2)
"""Speech that is squeezed or stretched by more stops sounding like its speaker."""
MARGIN_SECONDS = 0.06


class Match(NamedTuple):
    """When the learner and the model said the same syllable or word."""

    own: Seconds
    model: Seconds


def transplant(
    samples: Samples, matches: Sequence[Match], melody: tuple[Numbers, Numbers]
) -> Samples:
    """`melody` is the model's moments and its semitones at each; with none, the own one stays."""
    joined, edges, model_edges = _with_models_pauses(samples, matches)
    lengths = np.clip(np.diff(model_edges) / np.diff(edges), *LENGTHS)

    def models(times: Numbers, tones: Numbers) -> Numbers:
        return np.interp(np.interp(times, edges, model_edges), *melody)

    return resynthesise(joined, models if len(melody[0]) else None, (edges, lengths))


def _with_models_pauses(
    samples: Samples, matches: Sequence[Match]
) -> tuple[Samples, Numbers, Numbers]:
    """The take without whatever lay between its words, and where each part now starts and ends."""
    runs = [[matches[0]]]
    for match in matches[1:]:
        last = runs[-1][-1]
        if match.own[0] > last.own[1] or match.model[0] > last.model[1]:
            runs.append([])
        runs[-1].append(match)
    pieces: list[Samples] = []
    places: dict[int, float] = {}  # from a sample of the new take to the model's time
    length = 0
    for number, run in enumerate(runs):
        pause = run[0].model[0] - runs[number - 1][-1].model[1] if number else 0
        start = _sample(run[0].own[0] - MARGIN_SECONDS * (run is runs[0]))
        end = _sample(run[-1].own[1] + MARGIN_SECONDS * (run is runs[-1]))
        pieces += [np.zeros(_sample(pause), np.float32), faded(samples[start:end])]
        shift = length + len(pieces[-2]) - start
        for own, model in run:
            places |= {
                _sample(mine) + shift: theirs for mine, theirs in zip(own, model, strict=True)
            }
        length += len(pieces[-2]) + len(pieces[-1])
    edges, model_edges = np.array(sorted(places.items())).T
    return np.concatenate(pieces), edges / SAMPLE_RATE, model_edges


def _sample(seconds: float) -> int:
    return max(round(seconds * SAMPLE_RATE), 0)
