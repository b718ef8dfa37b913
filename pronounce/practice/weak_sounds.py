"""A deck made of the sentences richest in the learner's weakest sounds."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from pronounce.errors import InputError
from pronounce.practice.decks import Deck, Sentence, all_decks
from pronounce.text import read_script
from pronounce.text.ipa import ipa, sound_of

SOUNDS = 3
SENTENCES_PER_SOUND = 5
CANDIDATES_PER_DECK = 60


def weak_sounds_deck(weakest: Sequence[str]) -> Deck:
    weakest = weakest[:SOUNDS]
    phones: dict[Sentence, list[str]] = {}
    for deck in all_decks()[0]:
        for sentence in deck.sentences[:CANDIDATES_PER_DECK]:
            with suppress(InputError):
                phones[sentence] = sounds_in(sentence)

    def richest(sound: str) -> list[Sentence]:
        # The ten phones added make three in a sentence count for more than one in a word.
        ranked = sorted(phones, key=lambda s: -phones[s].count(sound) / (len(phones[s]) + 10))
        return ranked[:SENTENCES_PER_SOUND]

    in_turn = (one for row in zip_longest(*map(richest, weakest)) for one in row if one)
    title = "Weak sounds: " + " ".join(ipa([sound], 1) for sound in weakest)
    return Deck(title, tuple(dict.fromkeys(in_turn)))


def sounds_in(sentence: Sentence) -> list[str]:
    """Named as the history names them."""
    return [
        sound_of(phone, syllable.stress)
        for word in read_script(sentence.text, sentence.phones).words
        if not word.guessed
        for syllable in word.pronunciations[0].syllables
        for phone in syllable.phones
    ]
