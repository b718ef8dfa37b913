"""What a text says about its delivery: how each sentence ends, and where not to stop."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from pronounce.text import tables
from pronounce.text.function_words import FUNCTION_WORDS
from pronounce.text.script import Word
from pronounce.text.tokens import fold

SentenceKind: TypeAlias = Literal["statement", "yes_no", "wh", "choice", "unknown"]
Join: TypeAlias = Literal["tight", "phrase", "loose", "unknown", "free"]

_QUESTION_WORDS = tables.words("what when where why how who whom whose which")
_AUXILIARIES = tables.words("""
    am is are was were do does did have has had can could will would shall should may might must
    isn't aren't wasn't weren't don't doesn't didn't haven't hasn't hadn't can't couldn't won't
    wouldn't shouldn't mustn't
""")
_PRONOUNS = tables.words("i you he she it we they there")
_LEAD_INS = tables.words("and but or so then well now just to for from in on at with by of about")
# Words that cannot end a phrase. "That", "her", "to" and most prepositions can.
_LEANING = tables.words("a an the my your his our their its every of very mr mrs ms dr")
_SELDOM_LAST = tables.words("i we he she they to at from with for into and or than")
_PHRASE_OPENERS = _QUESTION_WORDS | tables.words("""
    and but or nor so yet because if that though although while until unless since before after
    as than to in on at for from with without by through during
""")


class Sentence(NamedTuple):
    words: range
    kind: SentenceKind


def sentences(words: Sequence[Word]) -> Iterator[Sentence]:
    first = 0
    for at, word in enumerate(words):
        if word.pause in (".", "?", "!") or at + 1 == len(words):
            yield Sentence(range(first, at + 1), _kind(words[first : at + 1]))
            first = at + 1


def joins(words: Sequence[Word]) -> list[Join]:
    """How closely each word but the last belongs to the next."""
    punctuated = any(word.pause for word in words)
    is_a_list = not punctuated and FUNCTION_WORDS.isdisjoint(map(_key, words))

    def join(at: int) -> Join:
        word, following = words[at : at + 2]
        if word.pause or is_a_list:
            return "free"
        is_a_letter = word.text == "A" and at > 0 and words[at - 1].text.islower()
        if _key(word) in _LEANING and not is_a_letter:
            return "tight"
        if not punctuated:  # almost any gap may be a full stop
            return "loose" if _key(word) in _SELDOM_LAST else "unknown"
        return "loose" if _key(following) in _PHRASE_OPENERS else "phrase"

    return [*map(join, range(len(words) - 1))]


def marked_phrases(words: Sequence[Word], sentence: range) -> Iterator[range]:
    for is_marked, run in groupby(sentence, lambda at: words[at].emphasised):
        if is_marked:
            members = [*run]
            yield range(members[0], members[-1] + 1)


def main_word(words: Sequence[Word], sentence: range) -> int:
    """Where the last rise or fall starts: the marked word, or the last that carries meaning."""
    marked = [at for at in sentence if words[at].emphasised]
    meaningful = [at for at in sentence if _key(words[at]) not in FUNCTION_WORDS | {"please"}]
    return (marked or meaningful or sentence)[-1]


def _kind(words: Sequence[Word]) -> SentenceKind:
    if words[-1].pause != "?":
        return "statement" if words[-1].pause == "." else "unknown"
    clauses = [*_clauses(words)]
    last = clauses[-1]
    is_short = len(last) == 2 and last[0] in _AUXILIARIES and last[1] in _PRONOUNS
    if is_short and len(clauses) > 1:  # a tag, which rises to ask and falls to check
        return "unknown"
    for clause in reversed(clauses):
        first, second, *_ = *(key for key in clause if key not in _LEAD_INS), "", ""
        if first in _AUXILIARIES:
            break
        asks = first.partition("'")[0] in _QUESTION_WORDS and second not in _PRONOUNS
        if asks or clause[:2] in (["how", "about"], ["what", "about"]):
            return "wh" if len(words) > 1 else "unknown"
    # With no verb in front, as in "You're leaving?", only the rise makes it a question.
    keys = {key for clause in clauses for key in clause}
    return "choice" if "or" in keys and "any" not in keys else "yes_no"


def _clauses(words: Sequence[Word]) -> Iterator[list[str]]:
    clause = []
    for word in words:
        clause.append(_key(word))
        if word.pause:
            yield clause
            clause = []


def _key(word: Word) -> str:
    return fold(word.text).rstrip(".")
