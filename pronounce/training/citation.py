"""Syllables made to sound as a word does when it is said alone: drawn out, with a tune of its own.

In running speech a long vowel is a tense one and a long puff is an h. Alone, neither holds.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from pronounce.audio.resynthesis import Numbers
from pronounce.text.phones import VOWELS
from pronounce.training.passages import Passage

MOST_SYLLABLES = 2500
COPIES_OF_A_KIND = 5
SHORTEST_STEPS = 18
VOWEL_STEPS, LONGEST_CONSONANT = (15, 34), 22


def choose(passages: Sequence[Passage], chance: Generator) -> dict[int, list[list[int]]]:
    """The sounds to cut out of each passage. Rare phones and rare syllables are preferred."""
    found = [
        (number, piece, tuple(passage.sounds[at].phone for at in piece))
        for number, passage in enumerate(passages)
        for word in passage.by_word
        if len(piece := passage.stressed_syllable(word, closed=True)) > 1
        and np.ptp(passage.span(piece)) >= SHORTEST_STEPS
    ]
    kinds = Counter(phones for *_, phones in found)
    usage = Counter(phone for *_, phones in found for phone in phones)
    weights = np.array(
        [
            passages[number].likeness_to_a_word_alone(piece)
            / (kinds[phones] ** 0.5 * min(usage[phone] for phone in phones) ** 0.7)
            for number, piece, phones in found
        ]
    )
    chosen: dict[int, list[list[int]]] = {}
    count = min(MOST_SYLLABLES, COPIES_OF_A_KIND * len(kinds))
    for pick in sorted(chance.choice(len(found), count, p=weights / weights.sum())):
        chosen.setdefault(found[pick][0], []).append(found[pick][1])
    return chosen


def drawn_out(syllable: Passage, chance: Generator) -> Passage:
    lengths = np.ones(len(syllable.owners))
    for at in syllable.said:
        steps = syllable.owners == at
        if syllable.sounds[at].phone in VOWELS:
            lengths[steps] = np.clip(chance.uniform(*VOWEL_STEPS) / steps.sum(), 0.9, 3)
        else:
            lengths[steps] = np.clip(LONGEST_CONSONANT / steps.sum(), 1, chance.uniform(1, 2.2))
    first, fall = chance.uniform(-1, 5), chance.uniform(-3, 9)

    def melody(_: Numbers, own: Numbers) -> Numbers:
        return own / 2 + np.linspace(first, first - fall, len(own))

    return syllable.resynthesised(lengths, melody)
