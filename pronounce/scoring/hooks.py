"""The functions that a plugin may define, each marked with `@hookimpl`."""

from collections.abc import Iterable
from pathlib import Path

import pluggy

from pronounce.scoring.scorer import Scorer

hookspec = pluggy.HookspecMarker("pronounce")


class Hooks:
    @hookspec
    def pronounce_scorers(self) -> Iterable[type[Scorer]]:
        """The plugin's scorers. Only name them here: load nothing."""
        raise NotImplementedError

    @hookspec
    def pronounce_decks(self) -> Iterable[Path]:
        """The plugin's deck files. Each is known by its name without the suffix."""
        raise NotImplementedError
