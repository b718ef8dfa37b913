"""What a plugin provides: a Scorer, which turns an Attempt into a Verdict."""

from __future__ import annotations

import pkgutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import pluggy

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pronounce.scoring.attempt import Attempt

hookimpl = pluggy.HookimplMarker("pronounce")


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Give whichever parts you measure."""

    score: float | None = None
    """From 0 to 100, for the words that were read. The core takes off for those that were not."""
    word_scores: ArrayLike | None = None
    """From 0 to 100, one for each of `attempt.script.words`."""
    phone_scores: ArrayLike | None = None
    """From 0 to 100, one for each of `attempt.alignment.phones`."""
    difference: ArrayLike | None = None
    """From 0 to 1, one for each of `attempt.frames`, where 0.5 means "flag it"."""
    point: tuple[float, float] | None = None
    """The take on the map, whose origin is the model."""
    details: dict[str, Any] = field(default_factory=dict)
    """Any other figures, as JSON values. They are shown under the scorer's name."""


class Scorer:
    name: ClassVar[str]
    """The same as the name of its entry point."""
    summary: ClassVar[str] = ""
    needs_text: bool = False
    trainer: ClassVar[str | None] = None
    """A function that `train` imports and calls with the training data, the settings and the
    folder, as in "pronounce_mine.training:train". Named so, torch stays out of scoring."""

    @dataclass(frozen=True)
    class Settings:
        """Replace this with a dataclass of your own to take settings."""

    def __init__(self, settings: Any, models: Path) -> None:
        self.settings = settings
        self.models = models
        """The folder of trained heads."""

    def score(self, attempt: Attempt) -> Verdict:
        """Called, perhaps from several threads at once, only on takes that hold speech."""
        raise NotImplementedError(f"{type(self).__name__} has no score method")

    def train(self, data: Any) -> None:
        """Write this scorer's head into `self.models`, if it has one, from `TrainingData`."""
        if self.trainer:
            pkgutil.resolve_name(self.trainer)(data, self.settings, self.models)


def for_training(default: Any) -> Any:
    """The default of a setting that moves no score until the scorer is trained again."""
    return field(default=default, metadata={"for_training": True})
