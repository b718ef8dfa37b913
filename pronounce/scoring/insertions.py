"""What each stretch of extra speech was: a word, a repetition or a filler."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.alignment import FILLER
from pronounce.acoustics.posteriorgram import SILENCE
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.result import Insertion
from pronounce.text import lexicon
from pronounce.text.phones import PHONES, bare

LIKENESS = 0.65
HESITANT = frozenset(("AA", "AE", "AH", "AO", "EH", "ER", "M", "UH"))
SHORTEST_FILLER_FRAMES = 9
# What learners add most. Anything else is reported without a name, rather than by a wrong one.
_NAMED = "the to not and is are was of that it in on at for very so do did have will you we my"


def insertions_of(attempt: Attempt) -> list[Insertion]:
    alignment, found = attempt.alignment, []
    for after, start, end in attempt.extra_speech:
        # A word that was said as another may since have claimed these frames.
        if not (alignment.columns[start:end] == FILLER).any():
            continue
        heard = likeliest_phones(attempt.posteriorgram.phones[start:end])
        seconds = attempt.seconds_at(start), attempt.seconds_at(end)
        insertion = Insertion(after=after, kind="word", start=seconds[0], end=seconds[1])
        if repeated := _repeated(attempt, after, heard):
            insertion.kind, insertion.text = "repetition", repeated
        elif (
            HESITANT.issuperset(heard) and len(heard) < 4 and end - start >= SHORTEST_FILLER_FRAMES
        ):
            insertion.kind, insertion.text = "filler", "um" if "M" in heard else "uh"
        else:
            insertion.text = _named_words().get(heard)
        found.append(insertion)
    return found


def likeliest_runs(phones: NDArray[np.float32]) -> list[tuple[str, slice]]:
    """What was said, with no text to go by. A sound of a single frame is a passing one."""
    runs: list[tuple[str, slice]] = []
    start = 0
    for column, run in groupby(phones.argmax(1).tolist()):
        frames = slice(start, start := start + len([*run]))
        lasting = frames.stop - frames.start > 1
        if column != SILENCE and lasting and (not runs or runs[-1][0] != PHONES[column]):
            runs.append((PHONES[column], frames))
    return runs


def likeliest_phones(phones: NDArray[np.float32]) -> tuple[str, ...]:
    return tuple(phone for phone, _ in likeliest_runs(phones))


def _repeated(attempt: Attempt, after: int, heard: Sequence[str]) -> str | None:
    """The words that it starts too early, or says again."""
    words, said = attempt.script.words, attempt.alignment.pronunciations
    for numbers, step in ((range(after + 1, len(words)), 1), (range(after, -1, -1), -1)):
        phones: list[str] = []
        taken = []
        for number in numbers:
            if len(phones) < len(heard):
                phones += said[number].phones[::step]
                taken.append(words[number].text)
        # A false start may break off inside a word. What is said again is whole words.
        wanted = phones[: len(heard)] if step == 1 else phones[::-1]
        if heard and SequenceMatcher(None, heard, wanted, autojunk=False).ratio() >= LIKENESS:
            return " ".join(taken[::step])
    return None


@cache
def _named_words() -> dict[tuple[str, ...], str]:
    return {
        tuple(map(bare, sounds)): word
        for word in reversed(_NAMED.split())
        for sounds in lexicon.known(word)
        if len(sounds) > 1
    }
