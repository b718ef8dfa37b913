"""What a text asks the speaker to say."""

from dataclasses import dataclass

from pronounce.text.phones import VOWELS, Sounds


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

    @property
    def sounds(self) -> Sounds:
        """The phones with a stress digit on each vowel."""
        sounds = []
        for syllable in self.syllables:
            stress = syllable.stress
            for phone in syllable.phones:
                sounds.append(f"{phone}{stress}" if phone in VOWELS else phone)
                stress = 0 if phone in VOWELS else stress
        return tuple(sounds)


@dataclass(frozen=True)
class Word:
    text: str
    """The token as typed, without the punctuation around it."""
    pronunciations: tuple[Pronunciation, ...]
    """Every accepted one. The first is what the model voices say."""
    pause: str = ""
    """The mark after it where a reader may pause (one of , ; : . ? !), or nothing."""
    guessed: bool = False
    """Nobody has said how it sounds, or it is ignored, so no way of saying it is a fault."""
    ignored: bool = False
    """The user asked for it to be left unchecked."""
    emphasised: bool = False
    """It is marked `*like this*`, to be said more strongly than the rest."""


@dataclass(frozen=True)
class Script:
    text: str
    words: tuple[Word, ...]
