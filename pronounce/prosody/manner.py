"""How a text was delivered: the figures, and the lapses."""

from dataclasses import dataclass, replace

from pronounce.prosody import melody, timing
from pronounce.prosody.lapses import Lapse, find_lapses
from pronounce.prosody.utterance import Utterance


@dataclass(frozen=True)
class Manner:
    words_per_minute: float | None
    pitch_range: float | None
    """In semitones."""
    pauses: int
    lapses: tuple[Lapse, ...]
    """What a teacher would remark on, the most useful first."""

    @classmethod
    def of(cls, utterance: Utterance) -> "Manner":
        gaps, pitch_range = timing.gaps(utterance), melody.pitch_range(utterance, utterance.whole)
        return cls(
            timing.words_per_minute(utterance),
            pitch_range,
            sum(gap.silence >= timing.PAUSE_SECONDS for gap in gaps),
            tuple(find_lapses(utterance, gaps, pitch_range)),
        )

    def severity(self, kind: str) -> float:
        """From 0, with no such lapse, to 1."""
        return min(sum(lapse.severity for lapse in self.lapses if lapse.kind == kind), 1.0)

    def copying(self, model: "Manner") -> "Manner":
        """Without the lapses that the model has too: copying it is no fault."""
        shared = {(lapse.kind, lapse.word) for lapse in model.lapses}
        own = (lapse for lapse in self.lapses if (lapse.kind, lapse.word) not in shared)
        return replace(self, lapses=tuple(own))
