"""DDSupport (Kawamura and Rekimoto): where a take differs from natives' speech, and how far."""

from pronounce.plugin import Scorer, hookimpl
from pronounce_ddsupport.scorer import DDSupportScorer


@hookimpl
def pronounce_scorers() -> list[type[Scorer]]:
    return [DDSupportScorer]
