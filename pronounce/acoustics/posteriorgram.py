"""What each frame sounds like, as probabilities over phones and thousands of triphone states."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.network import Network
from pronounce.lazy import lazy
from pronounce.text.phones import PHONES

SILENCE = len(PHONES)
COLUMNS = {phone: column for column, phone in enumerate(PHONES)}
BLOCK_FRAMES = 500
REACH_FRAMES = 7
"""How far to either side the head looks."""
PHONES_FILE, STATES_FILE = "posteriorgram.onnx", "states.onnx"


class Listeners:
    """The trained head, from the encoder's features to a posteriorgram."""

    def __init__(self, models: Path) -> None:
        self._models, self._phones = models, Network(models / PHONES_FILE)

    @lazy
    def states(self) -> Network:
        return Network(self._models / STATES_FILE)

    def __call__(self, features: NDArray[np.float32]) -> "Posteriorgram":
        blocks = []
        for start in range(0, len(features), BLOCK_FRAMES):
            first = max(start - REACH_FRAMES, 0)
            parts = self._phones(features=features[first : start + BLOCK_FRAMES + REACH_FRAMES])
            blocks.append([part[start - first :][:BLOCK_FRAMES] for part in parts])
        summary, stress, phones, *opinions = map(np.concatenate, zip(*blocks, strict=True))
        return Posteriorgram(phones, stress, tuple(map(Hearing, opinions)), summary, self)


@dataclass(frozen=True)
class Hearing:
    phones: NDArray[np.float32]
    """Frames by the probabilities of `PHONES` and, last, of silence."""

    @lazy
    def spoken(self) -> NDArray[np.bool_]:
        """Whether each frame is speech."""
        return self.phones[:, SILENCE] < 0.5

    @lazy
    def log_phones(self) -> NDArray[np.float32]:
        logs: NDArray[np.float32] = np.log(self.phones + np.float32(1e-5))
        return logs


@dataclass(frozen=True)
class Posteriorgram(Hearing):
    stress: NDArray[np.float32]
    """For a frame in a vowel, the log odds that it has its word's main stress."""
    second_opinions: tuple[Hearing, ...]
    """One from each of the encoder's layers that is kept, lowest first."""
    _summary: NDArray[np.float32]
    _listeners: Listeners

    def states(self, frames: NDArray[np.bool_] | None = None) -> Iterator[NDArray[np.float32]]:
        """Frames (all, or those chosen) by states, in blocks: whole, it takes 1 MB a second."""
        chosen = np.arange(len(self.phones)) if frames is None else np.flatnonzero(frames)
        for start in range(0, len(chosen), BLOCK_FRAMES):
            block = chosen[start : start + BLOCK_FRAMES]
            yield self._listeners.states(summary=self._summary[block], phones=self.phones[block])[0]
