"""Judge a take without any scorer that has stopped answering."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import TYPE_CHECKING

from pronounce.audio.samples import SAMPLE_RATE
from pronounce.errors import SetupError
from pronounce.practice.background import in_thread
from pronounce.scoring.result import Result

if TYPE_CHECKING:
    from pronounce import Attempt, Coach

PATIENCE_SECONDS = 15.0
"""For all the scorers together, on top of the length of the take."""
ROLL_CALL_SECONDS = 5.0
STUCK = "it does not answer. Take it out of `scorers` in the config."


class ScorerTimeLimit:
    def __init__(self) -> None:
        self._late: dict[str, Future[Result]] = {}
        """A scorer that was only slow is asked again once its late answer has come."""

    def judge(self, coach: Coach, attempt: Attempt, scorers: Sequence[str]) -> Result:
        while answering := [name for name in scorers if not self._stuck(name)]:
            judging = in_thread(partial(coach.judge, attempt, answering))
            length = len(attempt.recording) / SAMPLE_RATE
            if wait([judging], PATIENCE_SECONDS + length).not_done:
                alone = {n: in_thread(partial(coach.judge, attempt, [n])) for n in answering}
                wait(alone.values(), ROLL_CALL_SECONDS)
                if not judging.done():
                    late = {name: call for name, call in alone.items() if not call.done()}
                    self._late |= late or dict.fromkeys(answering, judging)
                    continue
            return _without(judging.result(), scorers, answering)
        raise SetupError(f"No scorer answers ({', '.join(scorers)}). Run: pronounce doctor")

    def _stuck(self, name: str) -> bool:
        return name in self._late and not self._late[name].done()


def _without(result: Result, scorers: Sequence[str], answering: Sequence[str]) -> Result:
    """Enter each scorer that was left out as one that failed."""
    for name in scorers:
        if name not in answering:
            result.failed[name], result.done = STUCK, False
            if result.scored_by and scorers.index(name) < scorers.index(result.scored_by):
                result.score = result.scored_by = None  # none stands in: the scales differ
    return result
