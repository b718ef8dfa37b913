"""What is said about each word of a take, and about speech that is not in the text."""

from collections.abc import Iterator, Sequence

from pronounce.scoring.result import Insertion, WordResult

GUESSED = "The sounds of this word are a guess, so it is not scored."
UNSURE = "This word was hard to make out. You may have meant another."
FLAG_MARK, OMITTED_MARK, GUESS_MARK, EXTRA_MARK, UNSURE_MARK = "^", "x", "?", "+", "~"
"""Drawn under the letters, so that nothing is told by colour alone."""

_EXTRA = {"word": "extra word", "repetition": "repeat", "filler": "filler"}


def in_spoken_order(
    words: Sequence[WordResult], insertions: Sequence[Insertion]
) -> list[WordResult | Insertion]:
    """The words, with each insertion in its place among them."""
    places: list[tuple[float, WordResult | Insertion]] = list(enumerate(words))
    places += [(insertion.after + 0.5, insertion) for insertion in insertions]
    return [part for _, part in sorted(places, key=lambda place: place[0])]


def syllable_marks(word: WordResult) -> list[str]:
    """The mark under each syllable, or a space."""
    flagged = [syllable.flagged for syllable in word.syllables]
    if word.status == "omitted":
        return [OMITTED_MARK] * len(flagged)
    if word.status == "mispronounced":
        return [FLAG_MARK if this or not any(flagged) else " " for this in flagged]
    if word.unsure:
        return [UNSURE_MARK] * len(flagged)
    return [GUESS_MARK if word.guessed else " "] * len(flagged)


def word_tips(word: WordResult) -> Iterator[str]:
    if word.status == "omitted":
        yield "This word was not heard."
        return
    if word.unsure:
        yield UNSURE
    # In results stored by 0.1.0, a misplaced stress is no syllable's tip.
    tips = [*(syllable.tip for syllable in word.syllables), stress_tip(word)]
    yield from dict.fromkeys(filter(None, tips))
    if word.guessed:
        yield GUESSED


def stress_tip(word: WordResult) -> str | None:
    if not word.stress or word.stress.heard == word.stress.expected:
        return None
    right, said = (word.syllables[i].text for i in (word.stress.expected, word.stress.heard))
    return f'Stress "{right}", not "{said}".'


def insertion_label(insertion: Insertion) -> str:
    """What stands for it in the sentence."""
    return f"({insertion.text or _EXTRA[insertion.kind]})"


def insertion_tip(insertion: Insertion, words: Sequence[WordResult]) -> str:
    known = 0 <= insertion.after < len(words)
    place = f'after "{words[insertion.after].text}"' if known else "at the start"
    said = insertion.text and f'"{insertion.text}"'
    if insertion.kind == "word":
        return f"You added {said or 'something'} {place}. Say only the words of the sentence."
    if insertion.kind == "repetition":
        return f"You said {said or 'something'} twice, {place}. That is not a mistake."
    return f"You said {said or 'a sound like um'} {place}. That is not a mistake."
