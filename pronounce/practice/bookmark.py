"""Where the learner left off."""

from contextlib import suppress
from pathlib import Path

import msgspec

from pronounce.errors import InputError
from pronounce.paths import data_dir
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


def remember(session: Session) -> None:
    with suppress(OSError):  # a lost place is not worth an error on the way out
        data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
        _file().write_bytes(msgspec.json.encode(session.places))
