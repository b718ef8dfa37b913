"""Scoring speech that has no text, without taking the transcript's word for it."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from pronounce.acoustics.transcriber import HeardWord
from pronounce.errors import InputError
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.content import status_of
from pronounce.scoring.done import is_done
from pronounce.scoring.result import Result
from pronounce.text import read_script
from pronounce.text.entries import Entries
from pronounce.text.tokens import tokenize

UNSURE_BELOW = 0.4
FREE_DOUBT = 0.1
"""The decoder doubts natives about this much."""
DOUBT_COST = 0.5
"""The share of the score that is lost for each further unit of doubt."""
INVENTED_WORDS = 2


def text_of(heard: Sequence[HeardWord]) -> str:
    return " ".join(word.text for word in heard)


def borne_out(
    heard: list[HeardWord], take: Attempt, my_words: Entries
) -> tuple[Attempt, list[HeardWord]]:
    """The take as a reading of the words that it really holds, or as it was, with none."""

    def reading(words: Sequence[HeardWord]) -> Attempt | None:
        try:
            return take.reading(read_script(text_of(words), None, my_words))
        except InputError:  # no words, or not English ones
            return None

    tokenize(text_of(heard))  # but too many words are an error
    if attempt := reading(heard):
        first, heard = heard, without_inventions(heard, attempt)
        attempt = attempt if len(heard) == len(first) else reading(heard)
    return (attempt, heard) if attempt and status_of(attempt) == "ok" else (take, [])


def without_inventions(heard: Sequence[HeardWord], attempt: Attempt) -> list[HeardWord]:
    """Less each run of words that has no sound under it. One such word is only doubted."""
    read = {phone.word for phone in attempt.rough_alignment.phones if phone.read}
    kept = []
    for was_read, run in groupby(range(len(heard)), read.__contains__):
        words = [heard[number] for number in run]
        if was_read:
            kept += words
        elif len(words) < INVENTED_WORDS:
            kept += [word._replace(confidence=0) for word in words]
    return kept


def weigh_doubt(result: Result, heard: Sequence[HeardWord]) -> None:
    """A wrong word that is written down as it was said fits its own sounds well, but surprises
    the decoder. So doubt lowers the score, even once the learner has corrected the text.
    """
    ours = [token.key for token in tokenize(result.text or "")]
    theirs = [token.key for token in tokenize(text_of(heard))]
    for at, source, size in SequenceMatcher(None, ours, theirs, False).get_matching_blocks():
        for word, as_heard in zip(result.words[at : at + size], heard[source:], strict=False):
            word.unsure = as_heard.confidence < UNSURE_BELOW
    if result.score is not None:
        doubt = 1 - sum(word.confidence for word in heard) / len(heard)
        result.score = round(result.score * (1 - DOUBT_COST * max(doubt - FREE_DOUBT, 0)), 1)
    # With no text to keep to, no word is extra.
    result.insertions = [each for each in result.insertions if each.kind != "word"]
    result.done = is_done(result)
