"""Native speech with a label for each 10 ms, in a form that can be cut and edited."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from pronounce.audio.resynthesis import Melody, Numbers, resynthesise
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.text import lexicon, read_script
from pronounce.text.phones import CONSONANTS, stresses
from pronounce.training.augment import faded
from pronounce.training.sphinx import STEPS_PER_SECOND, Labels

STEP = SAMPLE_RATE // STEPS_PER_SECOND
NOBODY = -1
# In steps.
CUT_AT_PAUSE = 25  # a reader's pause at a comma must not teach that hesitating is native
MARGIN = 25
SHORTEST_CUT_OUT = 22
BEFORE_A_PAUSE = 3
"""How much likelier such a word is to be cut out: it is the most like a word said alone."""


class Sound(NamedTuple):
    phone: str
    meant: str
    """The text's phone. It differs where another was spliced in."""
    word: int
    syllable: int
    stress: int
    """That of its syllable."""
    stress_known: bool
    """Whether the word has several syllables, and only one way to stress them."""


@dataclass(frozen=True)
class Passage:
    words: tuple[str, ...]
    """Those of the whole recording, as `sounds` are."""
    sounds: tuple[Sound, ...]
    owners: NDArray[np.int64]
    """Each step's place in `sounds`, or `NOBODY`."""
    states: NDArray[np.int64]
    samples: Samples

    @property
    def said(self) -> list[int]:
        """The sounds that lie in this passage."""
        return [*dict.fromkeys(self.owners[self.owners != NOBODY].tolist())]

    @property
    def by_word(self) -> list[list[int]]:
        return [[*run] for _, run in groupby(self.said, lambda at: self.sounds[at].word)]

    def span(self, sounds: Sequence[int]) -> tuple[int, int]:
        steps = np.flatnonzero((self.owners >= sounds[0]) & (self.owners <= sounds[-1]))
        return int(steps[0]), int(steps[-1]) + 1

    def cut(self, sounds: Sequence[int]) -> "Passage":
        """These sounds, with the silence beside them. A cut through speech is faded."""
        start, end = first, last = self.span(sounds)
        while first > max(start - MARGIN, 0) and self.owners[first - 1] == NOBODY:
            first -= 1
        while last < min(end + MARGIN, len(self.owners)) and self.owners[last] == NOBODY:
            last += 1
        samples = faded(self.samples[first * STEP : last * STEP])
        owners, states = self.owners[first:last], self.states[first:last]
        return replace(self, owners=owners, states=states, samples=samples)

    def cut_alone(self, sounds: list[int]) -> "Passage":
        """A word, or a part of one, which then has no stress to place."""
        if sounds in self.by_word:
            return self.cut(sounds)
        unplaced = tuple(sound._replace(stress_known=False) for sound in self.sounds)
        return replace(self.cut(sounds), sounds=unplaced)

    def stressed_syllable(self, word: list[int], closed: bool) -> list[int]:
        """The first, if there is one. A `closed` one takes the consonant after it too."""
        numbers = [self.sounds[at].syllable for at in word if self.sounds[at].stress == 1]
        piece = [at for at in word if self.sounds[at].syllable in numbers[:1]]
        if closed and piece and piece[-1] != word[-1]:
            piece += [piece[-1] + 1] * (self.sounds[piece[-1] + 1].phone in CONSONANTS)
        return piece

    def likeness_to_a_word_alone(self, sounds: Sequence[int]) -> int:
        end = self.span(sounds)[1]
        return BEFORE_A_PAUSE if (self.owners[end : end + 5] == NOBODY).all() else 1

    def resynthesised(self, lengths: Numbers, melody: Melody) -> "Passage":
        """With each step made `lengths` times as long."""
        timing = np.arange(len(lengths) + 1) / STEPS_PER_SECOND, lengths
        samples = resynthesise(self.samples, melody, timing)
        was = lengths.cumsum().searchsorted(np.arange(len(samples) // STEP) + 0.5)
        owners, states = (labels.take(was, mode="clip") for labels in (self.owners, self.states))
        return replace(self, owners=owners, states=states, samples=samples[: len(was) * STEP])

    def is_in_the_dictionary(self) -> bool:
        """Natives are taken as perfect, which does not hold against a guessed pronunciation."""
        return all(lexicon.known(self.words[self.sounds[w[0]].word]) for w in self.by_word)


def passage_of(labels: Labels, samples: Samples) -> Passage:
    sounds: list[Sound] = []
    owners = np.full(len(labels.states), NOBODY)
    for number, word in enumerate(labels.words):
        spans = pairwise([word.start, *word.phone_ends])
        for sound, (start, end) in zip(_sounds(word.text, word.phones), spans, strict=True):
            owners[start:end] = len(sounds)
            sounds.append(sound._replace(word=number))
    words = tuple(word.text for word in labels.words)
    samples = np.pad(samples, (0, STEP * 2))[: len(owners) * STEP]
    return Passage(words, tuple(sounds), owners, np.array(labels.states), samples)


def phrases(passage: Passage) -> Iterator[Passage]:
    """Runs of words between pauses, which are about as long as learners' sentences."""
    run: list[int] = []
    for word in passage.by_word:
        if run and passage.span(word)[0] - passage.span(run)[1] >= CUT_AT_PAUSE:
            yield passage.cut(run)
            run = []
        run += word
    yield passage.cut(run)


def cut_outs(passage: Passage, count: int, chance: Generator) -> list[Passage]:
    """Words, and stressed syllables of longer ones, to be heard alone as in a drill.

    With no sentence around it, and often no word, a sound cannot be mended from its context.
    """
    pieces, weights = [], []
    for word in passage.by_word:
        stressed = passage.stressed_syllable(word, closed=chance.random() < 0.7)
        piece = stressed if chance.random() < 0.6 else word
        if stressed and len(piece) > 1 and np.ptp(passage.span(piece)) >= SHORTEST_CUT_OUT:
            pieces.append(piece)
            weights.append(passage.likeness_to_a_word_alone(piece))
    if not pieces:
        return []
    shares = np.array(weights) / sum(weights)
    chosen = chance.choice(len(pieces), min(count, len(pieces)), replace=False, p=shares)
    return [passage.cut_alone(pieces[number]) for number in chosen]


@cache
def _sounds(text: str, phones: tuple[str, ...]) -> tuple[Sound, ...]:
    syllables = read_script(text, " ".join(phones)).words[0].pronunciations[0].syllables
    patterns = {tuple(s == 1 for s in stresses(sounds)) for sounds in lexicon.known(text)}
    fitting = [pattern for pattern in patterns if len(pattern) == len(syllables)]
    known = len(syllables) > 1 and len(fitting) == 1 and sum(fitting[0]) == 1
    return tuple(
        Sound(phone, phone, 0, number, syllable.stress, known)
        for number, syllable in enumerate(syllables)
        for phone in syllable.phones
    )
