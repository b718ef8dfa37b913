"""Saves takes to the history, and holds on to those that it cannot save yet."""

import threading
from collections.abc import Callable

from pronounce.errors import PronounceError
from pronounce.history.store import History
from pronounce.history.take import NewTake


class TakeSaver:
    def __init__(self, history: History) -> None:
        self.history = history
        self.unsaved: list[tuple[NewTake, bool]] = []
        self.problem: str | None = None
        """Why takes are waiting, as on a full disk."""
        self._saving = threading.Lock()
        self._warned_up_to: NewTake | None = None
        self._afterwards: dict[NewTake, Callable[[], object]] = {}

    def afterwards(self, take: NewTake, tidy_up: Callable[[], object]) -> None:
        """Call that once the take is saved, or found not to be worth saving."""
        self._afterwards[take] = tidy_up

    def keep(self, take: NewTake, *, audio: bool) -> None:
        if take.recording.result.status == "no_speech":
            self._finish(take)
        else:
            self.unsaved.append((take, audio))
            self.flush()

    def flush(self) -> None:
        with self._saving:
            try:
                while self.unsaved:
                    take, audio = self.unsaved[0]
                    self.history.save(take, audio=audio)
                    del self.unsaved[0]
                    self._finish(take)
                self.problem = None
            except PronounceError as error:
                self.problem = str(error)

    def warn_before_quitting(self) -> int:
        """How many takes quitting would lose, or 0 once each of them has been warned of.

        It never waits for the disk.
        """
        waiting = [take for take, _ in self.unsaved.copy()]
        if not waiting or waiting[-1] is self._warned_up_to:
            return 0
        self._warned_up_to = waiting[-1]
        return len(waiting)

    def _finish(self, take: NewTake) -> None:
        if tidy_up := self._afterwards.pop(take, None):
            tidy_up()
