"""Dynamic time warping between sparse posteriorgrams (Tanaka and others, University of Tokyo)."""

from pronounce.plugin import Scorer, hookimpl
from pronounce_dtw.scorer import DtwScorer


@hookimpl
def pronounce_scorers() -> list[type[Scorer]]:
    return [DtwScorer]
