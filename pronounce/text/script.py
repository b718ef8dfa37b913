"""What a text asks the speaker to say."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Syllable:
    text: str
    """Its letters. Joined they give the word's text, but "Dr." is doc·tor and "12" is twelve."""
    phones: tuple[str, ...]
    """ARPAbet, without stress digits."""
    stress: int
    """1 primary, 2 secondary, 0 none."""


@dataclass(frozen=True)
class Pronunciation:
    syllables: tuple[Syllable, ...]
    also_accepted: tuple[str | None, ...]
    """For each phone, another that General American speakers use there, as in cot/caught."""
    joins: tuple[int, ...] = ()
    """The syllables that begin a further spoken word, as in "well-known" and "1999"."""

    @property
    def phones(self) -> tuple[str, ...]:
        return tuple(phone for syllable in self.syllables for phone in syllable.phones)


@dataclass(frozen=True)
class Word:
    text: str
    """The token as typed, without the punctuation around it."""
    pronunciations: tuple[Pronunciation, ...]
    """Every accepted one. The first is what the model voices say."""
    pause: str = ""
    """The mark after it where a reader may pause (one of , ; : . ? !), or nothing."""


@dataclass(frozen=True)
class Script:
    text: str
    words: tuple[Word, ...]
