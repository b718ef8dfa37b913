"""Whether each longer word was stressed where natives stress it."""

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.stress import measure_syllables
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.result import StressResult
from pronounce.text import lexicon
from pronounce.text.phones import stresses
from pronounce.text.script import Pronunciation, Word
from pronounce.text.tokens import fold

# Log odds.
RIGHT_AT = 1.0
MISPLACED_AT = 2.5


def hear_stresses(attempt: Attempt) -> dict[int, StressResult]:
    """By word number, for words with one main stress in which a syllable stands out clearly."""
    alignment, network = attempt.alignment, attempt.acoustics.stress
    if network is None or all(len(word.syllables) == 1 for word in alignment.pronunciations):
        return {}
    syllables = measure_syllables(alignment, attempt.posteriorgram, attempt.levels, attempt.pitch)
    if not len(syllables.words):
        return {}
    (logits,) = network(measures=syllables.measures)
    words, found = attempt.script.words, {}
    for number in dict.fromkeys(syllables.words.tolist()):
        leads_on = number + 1 < len(words) and not words[number].pause
        own = logits[syllables.words == number]
        if heard := _judge(words[number], alignment.pronunciations[number], own, leads_on):
            found[number] = heard
    return found


def _judge(
    word: Word, said: Pronunciation, logits: NDArray[np.float32], leads_on: bool
) -> StressResult | None:
    pattern = [syllable.stress for syllable in said.syllables]
    if word.guessed or said.joins or pattern.count(1) != 1:
        return None
    heard = int(logits.argmax())
    accepted = {pattern.index(1)} | {
        at
        for other in word.pronunciations
        if len(other.syllables) == len(pattern)
        for at, syllable in enumerate(other.syllables)
        if syllable.stress == 1
    }
    if heard in accepted:
        clear = logits[heard] - np.delete(logits, heard).max() > RIGHT_AT
        return StressResult(expected=heard, heard=heard) if clear else None
    if logits[heard] - logits[[*accepted]].max() < MISPLACED_AT:
        return None
    # Before another word, natives move the stress back to a secondary one: "JAPanese tea".
    moved_back = leads_on and pattern[heard] == 2 and heard < pattern.index(1)
    if moved_back and not _is_another_reading(word, heard):
        return None
    return StressResult(expected=pattern.index(1), heard=heard)


def _is_another_reading(word: Word, stressed: int) -> bool:
    """As the noun INsult is, beside the verb."""
    return any(stresses(way)[stressed:][:1] == [1] for way in lexicon.known(fold(word.text)))
