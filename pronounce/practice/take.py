"""One try at a sentence, and what counts as having got it right."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from pronounce.practice.decks import Sentence
from pronounce.scoring.result import Result

if TYPE_CHECKING:
    from pronounce.practice.recording import Recording

CLOSE = 0.35
"""The distance on the map within which a sentence can be done."""
CLOSE_SCORE = 85
"""What stands in for it when no scorer draws a map."""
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

    @property
    def result(self) -> Result:
        return self.recording.result


def distance(result: Result) -> float | None:
    return None if result.point is None else math.hypot(*result.point)


def faults(result: Result) -> int:
    """How many words were flagged or left out."""
    return sum(word.status != "ok" for word in result.words)


def is_done(result: Result) -> bool:
    """No flags, and close to the model. A broken scorer may have missed a flag."""
    if result.status != "ok" or result.failed or faults(result):
        return False
    away = distance(result)
    return (result.score or 0) >= CLOSE_SCORE if away is None else away <= CLOSE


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
