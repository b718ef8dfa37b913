"""The decks that plugins add, each named PLUGIN:DECK."""

import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from pronounce.errors import SetupError
from pronounce.files import write_whole
from pronounce.paths import cache_dir

PATIENCE_SECONDS = 5.0


def plugin_deck_files() -> tuple[dict[str, Path], list[str]]:
    """The files by name, and what is wrong with any plugin. One that hangs is left behind."""
    from pronounce.scoring.registry import Registry

    registry = Registry()
    answers: dict[str, list[Path] | str] = {}

    def ask(plugin: str) -> None:
        try:
            answers[plugin] = registry.deck_files(plugin)
        except SetupError as error:
            answers[plugin] = str(error)

    plugins = registry.deck_plugins()
    threads = [threading.Thread(target=ask, args=[plugin], daemon=True) for plugin in plugins]
    deadline = time.monotonic() + PATIENCE_SECONDS
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(deadline - time.monotonic())

    files: dict[str, Path] = {}
    problems = []
    for plugin in plugins:
        answer = answers.get(plugin, f"no answer in {PATIENCE_SECONDS:g} seconds")
        if isinstance(answer, str):
            problems.append(f"The deck plugin {plugin} is broken: {answer}")
        else:
            files |= {f"{plugin}:{path.stem}": path for path in answer}
    if files:
        with suppress(OSError, UnicodeError):
            write_whole(_index(), msgspec.json.encode(files, enc_hook=str))
    return files, problems


def plugin_deck_file(name: str) -> Path | None:
    """Where it was last seen, so that the screen can open on it without importing any plugin."""
    with suppress(OSError, msgspec.DecodeError, KeyError):
        path = Path(msgspec.json.decode(_index().read_bytes(), type=dict[str, str])[name])
        if path.is_file():
            return path
    return plugin_deck_files()[0].get(name)


def _index() -> Path:
    return cache_dir() / "plugin-decks.json"
