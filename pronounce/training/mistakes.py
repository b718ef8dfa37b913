"""Simulated mistakes: keep the speech, and change what it was supposed to be.

A native's "light" held against the phones of "right" is a Japanese learner's mistake, with an
exact label. This brings in the first languages that the rated corpus lacks.
"""

from dataclasses import replace

from numpy.random import Generator

from pronounce.text import read_script
from pronounce.text.confusions import CONFUSABLE
from pronounce.text.phones import CONSONANTS, VOWELS
from pronounce.text.script import Pronunciation, Script, Word

HARDEST = ("EH AE", "AH AA", "AE AH", "IH EH", "IY IH", "T D", "S Z", "K G")
"""To hear, so they are drawn twice as often."""
ENDINGS = ("S", "Z", "S", "Z", "T", "D", "T", "D", "IH Z", "IH D", "L", "R", "N", "K", "V")
CONFUSED_WITH = {
    phone: [
        other
        for pair in CONFUSABLE + HARDEST
        if phone in pair.split()
        for other in pair.split()
        if other != phone
    ]
    for phone in VOWELS + CONSONANTS
}

Mistake = tuple[list[str], set[int]]
"""The phones now expected of a word, and which of them the speaker gets wrong."""


def with_mistakes(
    script: Script, said: dict[int, Pronunciation], others: Script, chance: Generator
) -> tuple[Script, dict[int, set[int]]]:
    """Change some of the words that were `said` well. Also returns each one's wrong phones."""
    words, wrong = list(script.words), {}
    count = max(1, chance.binomial(len(said), chance.choice([0.1, 0.2, 0.3, 0.6])))
    for number in chance.permutation(list(said))[:count].tolist():
        other = others.words[chance.integers(len(others.words))]
        phones, marked = _mistake(said[number], other, chance)
        (changed,) = read_script(words[number].text, " ".join(phones)).words
        if (
            marked
            and not _accepts(changed, said[number])
            and not _accepts(words[number], changed.pronunciations[0])
        ):
            words[number], wrong[number] = replace(changed, pause=words[number].pause), marked
    return replace(script, words=tuple(words)), wrong


def without_words(script: Script, chance: Generator) -> tuple[Script, range] | None:
    """The text less a word or a few, which the speech then has as extra. Also which they are."""
    count = int(chance.choice([1, 1, 1, 1, 1, 1, 2, 4]))
    if len(script.words) <= count:
        return None
    first = int(chance.integers(len(script.words) - count + 1))
    gone = range(first, first + count)
    # A lone "a" cannot be told from a vowel that was added to the word before it.
    if sum(len(script.words[number].pronunciations[0].phones) for number in gone) < 2:
        return None
    return replace(script, words=script.words[:first] + script.words[gone.stop :]), gone


def _mistake(said: Pronunciation, other: Word, chance: Generator) -> Mistake:
    phones, kind = list(said.phones), chance.random()
    stresses = [syllable.stress for syllable in said.syllables for _ in syllable.phones]
    if kind < 0.05:  # another word altogether
        expected = list(other.pronunciations[0].phones)
        return expected, {i for i, phone in enumerate(expected) if phone not in phones}
    if kind < 0.18:  # a dropped ending
        ending = str(chance.choice(ENDINGS)).split()
        dropped = {*range(len(phones), len(phones) + len(ending))}
        return phones + ending, set() if ending[0] == phones[-1] else dropped
    if kind < 0.5 and len(phones) > 2 and phones[-1] in ("S", "Z", "T", "D"):  # an added ending
        kept = len(phones) - (2 if phones[-2] in ("IH", "AH") and not stresses[-1] else 1)
        return phones[:kept], {kept - 1} if set(phones[:kept]) & set(VOWELS) else set()
    if kind < 0.25:  # an added vowel, or any other last sound
        added = [i for i in range(1, len(phones)) if phones[i] in VOWELS and not stresses[i]]
        place = added[-1] if added else len(phones) - 1
        return (phones[:place] + phones[place + 1 :], {place - 1}) if place else (phones, set())
    # Natives blur their unstressed vowels, so there the label would be a guess.
    clear = [i for i, phone in enumerate(phones) if stresses[i] or phone in CONSONANTS]
    if not clear:
        return phones, set()
    place = int(chance.choice(clear))
    family = VOWELS if phones[place] in VOWELS else CONSONANTS
    phones[place] = str(chance.choice(CONFUSED_WITH[phones[place]] if kind < 0.9 else family))
    return phones, {place}


def _accepts(word: Word, said: Pronunciation) -> bool:
    return any(
        len(accepted.phones) == len(said.phones)
        and all(
            phone in choices
            for phone, *choices in zip(
                said.phones, accepted.phones, accepted.also_accepted, strict=True
            )
        )
        for accepted in word.pronunciations
    )
