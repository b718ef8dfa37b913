"""One try at a sentence, and how it compares with the one before."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from pronounce.history.take import Kind
from pronounce.practice.decks import Sentence
from pronounce.scoring.done import distance
from pronounce.scoring.result import Result

if TYPE_CHECKING:
    from pronounce.practice.recording import Recording

SAME_DISTANCE = 0.03
SHADOWING_SCORER = "dtw"


def now() -> datetime:
    return datetime.now().astimezone()


@dataclass(eq=False)
class Take:
    sentence: Sentence
    recording: Recording
    lag: float | None = None
    """When shadowing, how many seconds the learner was behind the model."""
    at: datetime = field(default_factory=now)
    kind: Kind = "sentence"
    title: str | None = None
    """The talk that was run through, or the question that was answered."""

    @property
    def result(self) -> Result:
        return self.recording.result


def movement(before: Result, after: Result) -> Literal["closer", "further", "same"] | None:
    was, is_now = distance(before), distance(after)
    if was is None or is_now is None:
        return None
    if abs(is_now - was) < SAME_DISTANCE:
        return "same"
    return "closer" if is_now < was else "further"


def gain(before: Result, after: Result) -> int | None:
    """The change in the score as shown, if one scorer gave both."""
    if before.score is None or after.score is None or before.scored_by != after.scored_by:
        return None
    return round(after.score) - round(before.score)
