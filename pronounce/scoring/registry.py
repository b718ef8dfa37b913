"""Find the installed scorers, and keep one plugin's faults from reaching the others."""

import dataclasses
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import TypeVar

import msgspec
import pluggy

from pronounce.config import Config
from pronounce.errors import InputError, PronounceError, SetupError
from pronounce.scoring.hooks import Hooks
from pronounce.scoring.scorer import Scorer

GROUP = "pronounce.scorers"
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
    """Lists plugins without importing them, and imports only those that are asked for."""

    def __init__(self) -> None:
        self._points: dict[str, list[EntryPoint]] = {}
        for point in entry_points(group=GROUP):
            self._points.setdefault(point.name, []).append(point)

    def require(self, name: str) -> None:
        if name not in self._points:
            raise InputError(f"no scorer is named {name!r}; there are {', '.join(self._points)}")

    def installed(self) -> list[Installed]:
        return [self._describe(name) for name in self._points]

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
        point, *others = self._points[name]
        if others:
            raise SetupError(f"the name is repeated, by {self._owners(name)}: uninstall one")
        manager = pluggy.PluginManager("pronounce")
        manager.add_hookspecs(Hooks)
        try:
            manager.register(point.load())
            offered = [kind for kinds in manager.hook.pronounce_scorers() for kind in kinds]
            named: list[type[Scorer]] = [
                kind for kind in offered if issubclass(kind, Scorer) and kind.name == name
            ]
        except PLUGIN_FAULTS as error:
            raise SetupError(f"{point.value} failed to load: {describe(error)}") from error
        if len(named) != 1:
            raise SetupError(f"{point.value} registers {len(named)} scorers named {name!r}, not 1")
        return named[0]

    def _describe(self, name: str) -> Installed:
        try:
            kind = self.find(name)
        except SetupError as error:
            return Installed(name, self._owners(name), problem=str(error))
        return Installed(name, self._owners(name), kind.summary, kind.needs_text)

    def _owners(self, name: str) -> str:
        return " and ".join(p.dist.name if p.dist else p.value for p in self._points[name])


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
