"""What is practised: sentences, and decks of them. `practice.decks` reads them from files."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sentence:
    text: str
    reference: Path | None = None
    """A teacher's recording, to be the model in place of the synthetic voices."""
    phones: str | None = None
    """Set for a word drilled alone, so that it keeps the sounds it had in its sentence."""
    translation: str | None = None
    """Shown beside the sentence, and never spoken or scored."""


@dataclass(frozen=True)
class Deck:
    title: str
    sentences: tuple[Sentence, ...]
    description: str = ""
    source: str | None = None
    """The name or path that `load_deck` finds it by."""
