"""What passes between the keys and the thread that is playing or recording."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Phase: TypeAlias = Literal["idle", "preparing", "playing", "recording", "scoring"]


@dataclass
class Controls:
    phase: Phase = "idle"
    level: float = 0.0
    """How loud the microphone is, from 0 to 1."""
    stopped: threading.Event = field(default_factory=threading.Event)
    cancelled: bool = False
    wake: Callable[[], object] = lambda: None
    """Set by a thread that waits on something other than `stopped`, to hear of a stop at once."""

    def stop(self) -> None:
        """End the recording here, and keep it."""
        self.stopped.set()
        self.wake()

    def cancel(self) -> None:
        """Stop, and throw away a recording that the learner had not finished."""
        if not self.stopped.is_set():
            self.cancelled = True
            self.stop()
