"""Holds on to takes until the history has them."""

import threading

from pronounce.errors import PronounceError
from pronounce.history.store import History
from pronounce.practice.take import Take


class Keeper:
    def __init__(self, history: History) -> None:
        self.history = history
        self.unsaved: list[tuple[Take, bool]] = []
        self.problem: str | None = None
        """Why takes are waiting, as on a full disk."""
        self._saving = threading.Lock()

    def keep(self, take: Take, *, audio: bool) -> None:
        if take.result.status != "no_speech":
            self.unsaved.append((take, audio))
            self.flush()

    def flush(self) -> None:
        with self._saving:
            try:
                while self.unsaved:
                    take, audio = self.unsaved[0]
                    self.history.save(take, audio=audio)
                    del self.unsaved[0]
                self.problem = None
            except PronounceError as error:
                self.problem = str(error)
