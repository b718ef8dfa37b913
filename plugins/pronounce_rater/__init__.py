"""Scores for each phone, word and sentence, learned from experts' marks."""

from pronounce.plugin import Scorer, hookimpl
from pronounce_rater.scorer import RaterScorer


@hookimpl
def pronounce_scorers() -> list[type[Scorer]]:
    return [RaterScorer]
