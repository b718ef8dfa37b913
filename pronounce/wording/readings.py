"""What is said about the model's own reading. Plain text, for the caller to escape."""

from typing import TYPE_CHECKING

from pronounce.wording.counts import counted, listed

if TYPE_CHECKING:
    from pronounce.scoring.checked_reading import CheckedReading

MOST_NAMED = 3


def doubt_about(reading: "CheckedReading") -> str | None:
    """Why not to copy it blindly, if it failed its check."""
    if reading.passed:
        return None
    if not reading.doubtful:
        return "The model voice did not pass its own check here, so do not copy it too closely."
    named = [f"“{word}”" for word in reading.doubtful[:MOST_NAMED]]
    if more := len(reading.doubtful) - len(named):
        named.append(counted(more, "other word"))
    return f"The model voice may say {listed(named)} wrongly, so do not copy it too closely."
