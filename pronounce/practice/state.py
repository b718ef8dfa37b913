"""All that the screen shows. The controller and its activities change it; widgets only read it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pronounce.config import Config
from pronounce.history.saver import TakeSaver
from pronounce.practice.answering import Answering
from pronounce.practice.controls import Controls
from pronounce.practice.run_through import RunThrough
from pronounce.practice.session import Exercise, Session


@dataclass(eq=False)
class State:
    session: Session
    config: Config
    saver: TakeSaver | None
    """None in the demo, whose takes are not saved."""
    activity: object = None
    """The one under way."""
    controls: Controls = field(default_factory=Controls)
    loading: tuple[str, float | None] | None = None
    """What the models are busy with, and how much of it is done."""
    problem: str | None = None
    """Why the last activity failed."""
    no_microphone: str | None = None
    unplugged: list[str] = field(default_factory=list)
    """The chosen devices that the system's defaults are standing in for."""
    run_through: RunThrough | None = None
    """The latest."""
    answering: Answering | None = None
    changed: Callable[[], object] = lambda: None
    """Call this on the event loop after a change, to have it drawn."""

    @property
    def exercise(self) -> Exercise:
        return self.session.exercise
