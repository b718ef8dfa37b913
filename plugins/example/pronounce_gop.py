"""Goodness of pronunciation: how likely each expected phone is, beside the likeliest phone."""

from dataclasses import dataclass

import numpy as np

from pronounce.plugin import Attempt, Scorer, Verdict, hookimpl


class GopScorer(Scorer):
    name = "gop"
    summary = "Goodness of pronunciation, straight from the posteriorgram"
    needs_text = True

    @dataclass(frozen=True)
    class Settings:
        strictness: float = 0.2
        """How fast a phone's score falls as its GOP does."""

        def __post_init__(self) -> None:
            if not 0 < self.strictness <= 10:
                raise ValueError("strictness must be above 0 and at most 10")

    def score(self, attempt: Attempt) -> Verdict:
        logs, alignment = attempt.posteriorgram.log_phones, attempt.alignment
        # Each frame's log probabilities, less its highest: 0 for the likeliest sound.
        margins = logs - logs.max(axis=1, keepdims=True)
        gop = np.array(
            [margins[p.start : p.end, p.column].mean() for p in alignment.phones if p.read]
        )
        scores = 100 * np.exp(self.settings.strictness * gop)
        return Verdict(
            score=scores.mean(),
            phone_scores=alignment.per_phone(scores),
            details={"gop": gop.mean()},
        )


@hookimpl
def pronounce_scorers() -> list[type[Scorer]]:
    return [GopScorer]
