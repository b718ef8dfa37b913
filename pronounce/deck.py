"""What is practised: sentences, and decks of them. `practice.decks` reads them from files."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sentence:
    text: str
    reference: Path | None = None
    """A teacher's recording, to be the model in place of the synthetic voices."""
    phones: str | None = None
    """A drilled word's sounds as they were in its sentence, or a deck's `word = sounds` entries."""
    translation: str | None = None
    """Shown beside the sentence, and never spoken or scored."""

    @property
    def is_drilled_word(self) -> bool:
        return self.phones is not None and "=" not in self.phones


@dataclass(frozen=True)
class Deck:
    title: str
    sentences: tuple[Sentence, ...]
    description: str = ""
    source: str | None = None
    """The name or path that `load_deck` finds it by."""
