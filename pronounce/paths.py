"""Where the user's files live. Nothing here creates a folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_FOLDERS = PlatformDirs("pronounce", appauthor=False)


def config_file() -> Path:
    return _overridden("PRONOUNCE_CONFIG") or _FOLDERS.user_config_path / "config.toml"


def data_dir() -> Path:
    """What cannot be made again: the history, saved takes and the user's decks."""
    return _overridden("PRONOUNCE_DATA") or _FOLDERS.user_data_path


def my_words_file() -> Path:
    return data_dir() / "my-words.txt"


def cache_dir() -> Path:
    """What is safe to delete."""
    return _overridden("PRONOUNCE_CACHE") or _FOLDERS.user_cache_path


def _overridden(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None
