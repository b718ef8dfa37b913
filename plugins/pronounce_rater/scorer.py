import numpy as np

from pronounce.plugin import Attempt, Network, Scorer, Verdict, lazy
from pronounce_rater.lapses import marked_down
from pronounce_rater.settings import FILE, RaterSettings

# The experts marked words in sentences. Alone, a word with a doubtful sound is another word.
POINTS_PER_DOUBT = 3
USUAL_DOUBT = 1


class RaterScorer(Scorer):
    name = "rater"
    summary = "Scores for each phone, word and sentence, learned from experts' marks"
    needs_text = True
    trainer = "pronounce_rater.training:train"
    Settings = RaterSettings  # type: ignore[assignment]

    @lazy
    def network(self) -> Network:
        return Network(self.models / FILE)

    def score(self, attempt: Attempt) -> Verdict:
        phones, words, sentence = (100 * m for m in self.network(**attempt.evidence._asdict()))
        total, accuracy, fluency, prosody = sentence.tolist()
        total, fluency, prosody = marked_down(attempt, total, fluency, prosody)
        if len(attempt.script.words) == 1:
            lost = POINTS_PER_DOUBT * max(float(attempt.diagnosis.doubts.max()) - USUAL_DOUBT, 0)
            total, accuracy = max(total - lost, 0), max(accuracy - lost, 0)
            words = (words - lost).clip(min=0)
        alignment = attempt.alignment
        owners = [phone.word for phone in alignment.phones]
        return Verdict(
            score=total,
            word_scores=np.bincount(owners, alignment.per_judged_phone(words))
            / np.bincount(owners),
            phone_scores=alignment.per_judged_phone(phones),
            details={
                "accuracy": round(accuracy, 1),
                "fluency": round(fluency, 1),
                "prosody": round(prosody, 1),
            },
        )
