"""Where the learner left off."""

import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import msgspec

from pronounce.errors import InputError
from pronounce.files import write_whole
from pronounce.paths import data_dir
from pronounce.practice.background import in_thread
from pronounce.practice.decks import DEFAULT_DECK, Deck, load_deck
from pronounce.practice.session import Session


def _file() -> Path:
    return data_dir() / "bookmark.json"


def resume(deck: Deck | None = None) -> Session:
    """That deck, or else the last one that can still be read, at its last sentence."""
    try:
        places = msgspec.json.decode(_file().read_bytes(), type=dict[str, int])
    except (OSError, msgspec.DecodeError):
        places = {}
    for source in reversed(places):
        with suppress(InputError):
            deck = deck or load_deck(source)
    return Session(deck or load_deck(DEFAULT_DECK), places)


class Bookmark:
    """Saved at every move, so that it is not lost however the sitting ends."""

    def __init__(self, session: Session) -> None:
        self._session, self._path = session, _file()
        self._wanted = self._written = b"{}"
        self._writing = threading.Lock()
        self._saving: Future[None] = Future()
        self._saving.set_result(None)

    def save(self) -> Future[None]:
        """In the background."""
        self._wanted = msgspec.json.encode(self._session.places)
        if self._wanted != self._written:
            self._saving = in_thread(self._write, self._writing)
        return self._saving

    def _write(self) -> None:
        with suppress(OSError):  # a lost place is not worth an error
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self._path, places := self._wanted)
            self._written = places
