"""Where the learner left off."""

from contextlib import suppress
from pathlib import Path

import msgspec

from pronounce.errors import InputError
from pronounce.paths import data_dir
from pronounce.practice.decks import DEFAULT_DECK, load_deck
from pronounce.practice.session import Session


def _file() -> Path:
    return data_dir() / "bookmark.json"


def resume() -> Session:
    """The last deck at the last sentence, or the default deck if that cannot be had."""
    try:
        source, position = msgspec.json.decode(_file().read_bytes(), type=tuple[str, int])
        return Session(load_deck(source), position)
    except (OSError, msgspec.DecodeError, InputError):
        return Session(load_deck(DEFAULT_DECK))


def remember(session: Session) -> None:
    if session.deck.source:
        with suppress(OSError):  # a lost place is not worth an error on the way out
            data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
            _file().write_bytes(msgspec.json.encode((session.deck.source, session.position)))
