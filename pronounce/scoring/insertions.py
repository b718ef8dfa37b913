"""What each stretch of extra speech was: a word, a repetition or a filler."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache

from pronounce.acoustics.alignment import FILLER
from pronounce.acoustics.free_phones import likeliest_phones
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.result import Insertion
from pronounce.text import lexicon
from pronounce.text.phones import bare

LIKENESS = 0.65
HESITANT = frozenset(("AA", "AE", "AH", "AO", "EH", "ER", "M", "UH"))
SHORTEST_FILLER_FRAMES = 9
# What learners add most. Anything else is reported without a name, rather than by a wrong one.
_NAMED = "the to not and is are was of that it in on at for very so do did have will you we my"


def insertions_of(attempt: Attempt) -> list[Insertion]:
    alignment, found = attempt.alignment, []
    for after, start, end, ending in attempt.extra_speech:
        # A word that was said as another may since have claimed these frames.
        if ending or not (alignment.columns[start:end] == FILLER).any():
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
