from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pronounce import Attempt, Scorer, Verdict
from pronounce.acoustics.weights import load_head
from pronounce.lazy import lazy
from pronounce.scoring.layers import alone
from pronounce_rater.lapses import marked_down
from pronounce_rater.network import Panel


class RaterScorer(Scorer):
    name = "rater"
    summary = "Scores for each phone, word and sentence, learned from experts' marks"
    needs_text = True

    @dataclass(frozen=True)
    class Settings:
        """For training only."""

        members: int = 6
        epochs: float = 7

    @property
    def file(self) -> Path:
        return self.models / "rater.safetensors"

    @lazy
    def panel(self) -> Panel:
        return load_head(self.file, Panel)

    def score(self, attempt: Attempt) -> Verdict:
        phones, words, sentence = (100 * m[0].numpy() for m in self.panel(alone(attempt.evidence)))
        total, accuracy, fluency, prosody = sentence.tolist()
        total, fluency, prosody = marked_down(attempt, total, fluency, prosody)
        alignment = attempt.alignment
        owners = [phone.word for phone in alignment.phones]
        return Verdict(
            score=total,
            word_scores=np.bincount(owners, alignment.per_phone(words)) / np.bincount(owners),
            phone_scores=alignment.per_phone(phones),
            details={
                "accuracy": round(accuracy, 1),
                "fluency": round(fluency, 1),
                "prosody": round(prosody, 1),
            },
        )

    def train(self, workshop: Any) -> None:
        from pronounce_rater.training import train_panel

        train_panel(workshop, self.file, self.settings.members, self.settings.epochs)
