"""Where the learner is: which deck, sentence, take and word."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pronounce.practice.decks import TALK, Deck, Sentence
from pronounce.practice.take import Take
from pronounce.scoring.result import Insertion, Result, WordResult

if TYPE_CHECKING:
    from pronounce.practice.recording import Recording


@dataclass(eq=False)
class Exercise:
    """A sentence with the takes made of it in this sitting."""

    sentence: Sentence
    expected: list[WordResult] = field(default_factory=list)
    """The words as they should be said, once the dictionary has been read."""
    model: Recording | None = None
    takes: list[Take] = field(default_factory=list)
    """Those that were scored. A refused take is shown, but gets no number and no point."""
    take: Take | None = None
    """The one on the screen."""
    second_opinion: tuple[str, Result] | None = None
    """That take as judged with another scorer in the lead."""
    word: int = 0

    def __post_init__(self) -> None:
        self.tokens = [
            token for token in self.sentence.text.split() if any(map(str.isalnum, token))
        ]

    @property
    def result(self) -> Result | None:
        if self.second_opinion:
            return self.second_opinion[1]
        return self.take.result if self.take else None

    @property
    def words(self) -> list[WordResult]:
        result = self.result
        return result.words if result and result.status == "ok" else self.expected

    @property
    def insertions(self) -> list[Insertion]:
        result = self.result
        return result.insertions if result and result.status == "ok" else []

    @property
    def length(self) -> int:
        """In words."""
        return len(self.words or self.tokens)

    @property
    def number(self) -> int | None:
        """Of the take on the screen, counted from 1."""
        return self.takes.index(self.take) + 1 if self.take in self.takes else None

    @property
    def previous(self) -> Result | None:
        """What the take on the screen can fairly be compared with."""
        if self.second_opinion or not self.number or self.number == 1:
            return None
        return self.takes[self.number - 2].result

    def expect(self, words: list[WordResult]) -> None:
        """Take the sentence's reading. What was judged against another leaves the screen."""
        if self.expected and words != self.expected:
            self.take = self.second_opinion = self.model = None
        self.expected = words
        self.word = min(self.word, self.length - 1)

    def add(self, take: Take) -> None:
        if take.result.status == "ok":
            self.takes.append(take)
        self.show(take)

    def show(self, take: Take, second_opinion: tuple[str, Result] | None = None) -> None:
        """Put a take on the screen, with the cursor on its worst word."""
        self.take, self.second_opinion = take, second_opinion
        wrong = [index for index, word in enumerate(self.words) if word.status != "ok"]
        self.word = max(wrong, key=lambda index: _worst(self.words[index]), default=self.word)

    def step_take(self, step: int) -> None:
        if self.takes:
            number = (self.number or len(self.takes) + 1) + step
            self.show(self.takes[min(max(number, 1), len(self.takes)) - 1])

    def step_word(self, step: int) -> None:
        self.word = (self.word + step) % self.length


def _worst(word: WordResult) -> float:
    return max((syllable.difference or 0 for syllable in word.syllables), default=0)


class Session:
    def __init__(self, deck: Deck, places: dict[str, int] | None = None) -> None:
        self.places = {} if places is None else places
        """The position in each deck that has been opened, by its source; the latest last."""
        self._exercises: dict[Sentence, Exercise] = {}
        self.open(deck)

    def open(self, deck: Deck) -> None:
        self.deck, self.position = deck, self.places.get(deck.source or "", 0)
        self.is_new_talk = deck.description == TALK and deck.source not in self.places
        self.step(0)

    def step(self, step: int) -> None:
        """Move through the deck, which ends any drill."""
        self.position = (self.position + step) % len(self.deck.sentences)
        self.drill: Sentence | None = None
        if source := self.deck.source:
            self.places.pop(source, None)
            self.places[source] = self.position

    @property
    def exercise(self) -> Exercise:
        sentence = self.drill or self.deck.sentences[self.position]
        if sentence not in self._exercises:
            self._exercises[sentence] = Exercise(sentence)
        return self._exercises[sentence]

    @property
    def upcoming(self) -> Sentence:
        return self.deck.sentences[(self.position + 1) % len(self.deck.sentences)]

    def drill_word(self) -> None:
        """Practise the word under the cursor alone, read as it is in its sentence."""
        if expected := self.exercise.expected:
            self.drill = drill_of(expected[self.exercise.word])


def drill_of(word: WordResult) -> Sentence:
    # Given phones are enforced, and a guess must not be.
    return Sentence(word.text, phones=None if word.guessed else " ".join(arpabet(word)))


def arpabet(word: WordResult) -> list[str]:
    """A word's expected phones, with a stress digit on each vowel."""
    from pronounce.text.script import Pronunciation, Syllable

    syllables = tuple(
        Syllable(one.text, tuple(phone.expected for phone in one.phones), one.stress)
        for one in word.syllables
    )
    return list(Pronunciation(syllables, ()).sounds)
