"""What the history needs to know of a take in order to save it."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

from pronounce.deck import Sentence
from pronounce.scoring.result import Result

if TYPE_CHECKING:
    from pronounce.audio.samples import Samples

Kind: TypeAlias = Literal["sentence", "run-through", "answer"]


class ScoredAudio(Protocol):
    @property
    def samples(self) -> Samples: ...
    @property
    def result(self) -> Result: ...


class NewTake(Protocol):
    @property
    def sentence(self) -> Sentence: ...
    @property
    def recording(self) -> ScoredAudio: ...
    @property
    def at(self) -> datetime: ...
    @property
    def lag(self) -> float | None: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def title(self) -> str | None: ...
