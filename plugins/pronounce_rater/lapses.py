"""Marks for delivery. The networks read phones, and never met good sounds with a poor melody."""

from pronounce.plugin import Attempt

# The mark that each lapse leaves at its worst. One that is lower already has taken it in.
FLUENCY = {"choppy": 55, "pause": 65, "slow": 65, "fast": 80}
PROSODY = {"choppy": 60, "pause": 75, "slow": 70, "flat": 68, "ending": 80, "emphasis": 80}
SHARE_OF_TOTAL = 0.15
"""Of what each of those two loses."""


def marked_down(
    attempt: Attempt, total: float, fluency: float, prosody: float
) -> tuple[float, float, float]:
    fluent, tuneful = _lowered(attempt, fluency, FLUENCY), _lowered(attempt, prosody, PROSODY)
    lost = fluency - fluent + prosody - tuneful
    return max(total - SHARE_OF_TOTAL * lost, 0), fluent, tuneful


def _lowered(attempt: Attempt, mark: float, lowest: dict[str, int]) -> float:
    for kind, floor in lowest.items():
        # Squared, because the experts let a mild lapse pass.
        mark -= attempt.manner.severity(kind) ** 2 * max(mark - floor, 0)
    return mark
