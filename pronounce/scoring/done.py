"""What counts as having got a sentence right."""

import math

from pronounce.scoring.result import Result

CLOSE = 0.35
"""The distance on the map within which a sentence can be done."""
CLOSE_SCORE = 85
"""What stands in for it when no scorer draws a map."""


def distance(result: Result) -> float | None:
    return None if result.point is None else math.hypot(*result.point)


def faults(result: Result) -> int:
    """How many words were flagged or left out."""
    return sum(word.status != "ok" for word in result.words)


def is_done(result: Result) -> bool:
    """Nothing to mend, and close to the model. A poor recording or a broken scorer hides flags."""
    if result.status != "ok" or result.failed or result.notices or faults(result):
        return False
    if any(insertion.kind == "word" for insertion in result.insertions):
        return False
    if any(word.unsure for word in result.words):
        return False
    if not all(remark.minor for remark in result.remarks):
        return False
    away = distance(result)
    return (result.score or 0) >= CLOSE_SCORE if away is None else away <= CLOSE
