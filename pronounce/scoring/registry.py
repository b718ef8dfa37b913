"""Find the installed plugins, and keep one plugin's faults from reaching the others."""

import dataclasses
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import pluggy

from pronounce.config import Config
from pronounce.errors import InputError, PronounceError, SetupError
from pronounce.scoring.hooks import Hooks
from pronounce.scoring.scorer import Scorer

GROUP = "pronounce.scorers"
DECKS_GROUP = "pronounce.decks"
PLUGIN_FAULTS = (Exception, SystemExit)

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Installed:
    name: str
    distribution: str
    summary: str = ""
    needs_text: bool = False
    problem: str | None = None


class Registry:
    """Lists plugins without importing them, and imports only those that are asked for.

    Scorers and decks have an entry point group each, so listing decks imports no scorer.
    """

    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("pronounce")
        self._manager.add_hookspecs(Hooks)
        self._registering = threading.Lock()
        self._points = cache(_points_by_name)

    def require(self, name: str) -> None:
        if name not in (names := self._points(GROUP)):
            raise InputError(f"no scorer is named {name!r}; there are {', '.join(names)}")

    def installed(self) -> list[Installed]:
        return [self._describe(name) for name in self._points(GROUP)]

    def build(self, name: str, config: Config, models: Path) -> Scorer:
        """Raises InputError for the user's settings and SetupError for the plugin's faults."""
        kind = self.find(name)
        settings = settings_for(name, kind.Settings, config)
        try:
            return kind(settings, models)
        except PLUGIN_FAULTS as error:
            raise SetupError(f"failed to start: {describe(error)}") from error

    def find(self, name: str) -> type[Scorer]:
        self.require(name)
        point = self._point(GROUP, name)
        with _blaming(point):
            offered = self._ask(point, "pronounce_scorers")
            named: list[type[Scorer]] = [
                kind for kind in offered if issubclass(kind, Scorer) and kind.name == name
            ]
        if len(named) != 1:
            raise SetupError(f"{point.value} registers {len(named)} scorers named {name!r}, not 1")
        return named[0]

    def deck_plugins(self) -> list[str]:
        return sorted(self._points(DECKS_GROUP))

    def deck_files(self, name: str) -> list[Path]:
        """What one of `deck_plugins` offers. Raises SetupError for its faults."""
        point = self._point(DECKS_GROUP, name)
        with _blaming(point):
            files = [Path(file).absolute() for file in self._ask(point, "pronounce_decks")]
        if not files:
            raise SetupError(f"{point.value} gives no decks from a `pronounce_decks` hook")
        return files

    def _point(self, group: str, name: str) -> EntryPoint:
        point, *others = self._points(group)[name]
        if others:
            raise SetupError(f"the name is repeated, by {self._owners(group, name)}: uninstall one")
        return point

    def _ask(self, point: EntryPoint, hook: str) -> list[Any]:
        """Call one plugin's hook alone, so that a fault is known to be its own."""
        plugin = point.load()
        with self._registering:
            if not self._manager.is_registered(plugin):
                try:
                    self._manager.register(plugin, point.value)
                except pluggy.PluginValidationError:
                    if self._manager.is_registered(plugin):  # older pluggy keeps a part of it
                        self._manager.unregister(plugin)
                    raise
            hooks = getattr(self._manager.hook, hook).get_hookimpls()
        return [one for own in hooks if own.plugin is plugin for one in own.function() or ()]

    def _describe(self, name: str) -> Installed:
        owners = self._owners(GROUP, name)
        try:
            kind = self.find(name)
        except SetupError as error:
            return Installed(name, owners, problem=str(error))
        return Installed(name, owners, kind.summary, kind.needs_text)

    def _owners(self, group: str, name: str) -> str:
        return " and ".join(p.dist.name if p.dist else p.value for p in self._points(group)[name])


def _points_by_name(group: str) -> dict[str, list[EntryPoint]]:
    points: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=group):
        points.setdefault(point.name, []).append(point)
    return points


@contextmanager
def _blaming(point: EntryPoint) -> Iterator[None]:
    try:
        yield
    except PLUGIN_FAULTS as error:
        raise SetupError(f"{point.value} failed to load: {describe(error)}") from error


def installed_scorers() -> list[Installed]:
    return Registry().installed()


def describe(error: BaseException) -> str:
    """A plugin's exception in one line."""
    message = " ".join(str(error).split())
    return message if isinstance(error, PronounceError) else f"{type(error).__name__}: {message}"


def settings_for(name: str, kind: type[Settings], config: Config) -> Settings:
    """The user's settings under this name, checked against their dataclass."""
    given = config.settings.get(name, {})
    try:
        known = [field.name for field in dataclasses.fields(kind)]  # type: ignore[arg-type]
        if unknown := sorted(set(given) - set(known)):
            choices = ", ".join(known) or "none"
            raise InputError(f"{name} has no setting {unknown[0]!r}; it has {choices}")
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"wrong setting for {name}: {error}") from error
    except TypeError as error:
        raise SetupError(f"its Settings must be a dataclass of plain values: {error}") from error
