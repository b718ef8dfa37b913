"""Simulated mistakes: keep the speech, and change what it was supposed to be.

A native's "light" held against the phones of "right" is a Japanese learner's mistake, with an
exact label. This brings in the first languages that the rated corpus lacks.
"""

from dataclasses import replace

from numpy.random import Generator

from pronounce.text import read_script
from pronounce.text.phones import CONSONANTS, VOWELS
from pronounce.text.script import Pronunciation, Script, Word

CONFUSABLE = (
    *("R L", "L N", "R W", "L W", "V W", "B V", "F V", "F P", "F HH", "F TH", "TH S", "TH T"),
    *("DH D", "DH Z", "DH V", "TH DH", "S Z", "S SH", "SH CH", "CH JH", "JH Z", "JH Y", "JH ZH"),
    *("SH ZH", "T CH", "P B", "T D", "K G", "T K", "P T", "D G", "M N", "N NG", "R D", "IY IH"),
    *("IH EH", "EH AE", "EH EY", "IY EY", "AE AH", "AE AA", "AH AA", "AH UH", "UH UW", "AO OW"),
    *("AA OW", "OW UW", "AW AA", "AW OW", "AY AE", "AY EY", "ER AH", "ER AO", "OY AO", "AH EH"),
    # Again, for these are the hardest to hear.
    *("EH AE", "AH AA", "AE AH", "IH EH", "IY IH", "T D", "S Z", "K G"),
)
ENDINGS = ("S", "Z", "S", "Z", "T", "D", "T", "D", "L", "R", "N", "K", "V")
CONFUSED_WITH = {
    phone: [
        other
        for pair in CONFUSABLE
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


def _mistake(said: Pronunciation, other: Word, chance: Generator) -> Mistake:
    phones, kind = list(said.phones), chance.random()
    stresses = [syllable.stress for syllable in said.syllables for _ in syllable.phones]
    if kind < 0.07:  # another word altogether
        expected = list(other.pronunciations[0].phones)
        return expected, {i for i, phone in enumerate(expected) if phone not in phones}
    if kind < 0.2:  # a dropped ending
        ending = str(chance.choice(ENDINGS))
        return [*phones, ending], set() if ending == phones[-1] else {len(phones)}
    if kind < 0.3:  # an added vowel, or an added ending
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
