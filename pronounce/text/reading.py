"""A text into a Script."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile

from pronounce.errors import InputError
from pronounce.text import heteronyms, lexicon, tables
from pronounce.text.accents import FLAPPED_AT_END, also_accepted, may_drop_last
from pronounce.text.function_words import FUNCTION_WORDS, USUALLY_WEAK, WEAK_FORMS
from pronounce.text.given import parse_phones, with_stress
from pronounce.text.phones import VOWELS, Sounds, bare
from pronounce.text.script import Pronunciation, Script, Word
from pronounce.text.spoken import Part, Reading, combinations, readings
from pronounce.text.syllables import syllabify
from pronounce.text.tokens import Token, tokenize

MAX_PRONUNCIATIONS = 16
MAX_SPOKEN_LETTERS = 20_000
_CONTEXT_WORDS = 8
# The grammar of other languages, which the dictionary lists as names or parts of names.
_FOREIGN = tables.words("""
    la el los las de del que por para con una un en es esta le les des du je est et une il di che
    der das und ist ein ich nicht sie wie um uma
""")

Said = tuple[tuple[str, Sounds], ...]
"""One way to say a token: each part's letters and sounds."""


def read_script(text: str, phones: str | None = None) -> Script:
    """What the text asks for. `phones`, one `|` group a word, replaces the dictionary."""
    tokens = tokenize(text)
    if not tokens:
        raise InputError("the text has no words in it")
    if any("\ud800" <= letter <= "\udfff" for letter in text):
        raise InputError("the text is not valid Unicode: save or type it as UTF-8")
    shouted = text.isupper()
    if phones is not None:
        groups = parse_phones(phones, len(tokens))
        ways = [[_as_given(tokens, at, shouted, group)] for at, group in enumerate(groups)]
        _require_short(way[0][0][0] for way in ways)
    else:
        read = [readings(tokens, at, shouted) for at in range(len(tokens))]
        _require_short(part.letters for found in read for part in found[0])
        _require_english(tokens, read)
        ways = [_ways(tokens, read, at) for at in range(len(tokens))]
    words = []
    for at, token in enumerate(tokens):
        next_phone = "" if token.pause or at + 1 == len(tokens) else bare(ways[at + 1][0][0][1][0])
        accepted = ways[at]
        if phones is None and may_drop_last(token.key, next_phone):
            accepted = accepted + _without_last_stop(accepted[0])
        flap_last = next_phone in VOWELS and token.key in FLAPPED_AT_END
        words.append(Word(token.text, _pronunciations(tuple(accepted), flap_last), token.pause))
    return Script(text, tuple(words))


def _without_last_stop(way: Said) -> list[Said]:
    letters, sounds = way[-1]
    return [(*way[:-1], (letters, sounds[:-1]))] if sounds[-1] in ("T", "D") else []


def _require_short(spoken: Iterable[str]) -> None:
    if sum(map(len, spoken)) > MAX_SPOKEN_LETTERS:
        raise InputError(
            f"the text has over {MAX_SPOKEN_LETTERS:,} letters with its figures spelled out: "
            "split it into parts"
        )


def _require_english(tokens: Sequence[Token], read: Sequence[list[Reading]]) -> None:
    """Names may be anything. A text with English grammar in it may hold more rare words."""
    known = [
        token.key not in _FOREIGN and all(lexicon.known(part.key) for part in found[0])
        for token, found in zip(tokens, read, strict=True)
        if not token.text.istitle()
    ]
    has_grammar = any(len(token.key) > 2 and token.key in FUNCTION_WORDS for token in tokens)
    if known.count(False) > max(2, len(known) * (0.6 if has_grammar else 0.3)):
        raise InputError("the text does not look like English: too many of its words are unknown")


def _ways(tokens: Sequence[Token], read: Sequence[list[Reading]], at: int) -> list[Said]:
    ways = _all_ways(tuple(read[at]))
    if usual := _usual_here(tokens, read, at):
        return [((read[at][0][0].letters, usual),), *ways]
    return list(ways)


@lru_cache(maxsize=4096)
def _all_ways(found: tuple[Reading, ...]) -> tuple[Said, ...]:
    """Every reading's usual sounds come before any reading's variants."""
    by_reading = [
        combinations([*map(_part_ways, reading)], MAX_PRONUNCIATIONS) for reading in found
    ]
    ranked = [(rank, way) for ways in by_reading for rank, way in enumerate(ways)]
    return tuple(way for _, way in sorted(ranked, key=lambda each: each[0]))


def _part_ways(part: Part) -> list[Said]:
    return [((part.letters, sounds),) for sounds in lexicon.pronunciations(part.key)]


def _usual_here(tokens: Sequence[Token], read: Sequence[list[Reading]], at: int) -> Sounds | None:
    """The sounds that the word's place in the sentence calls for, if it has any say."""
    token, reading = tokens[at], read[at][0]
    key = reading[0].key
    if len(reading) > 1:
        return None
    if heteronyms.is_heteronym(key):
        return heteronyms.choose(key, lexicon.pronunciations(key), _context(tokens, at))
    if key not in USUALLY_WEAK or token.pause or at + 1 == len(tokens):
        return None
    if bare(lexicon.pronunciations(read[at + 1][0][0].key)[0][0]) in VOWELS:
        return {"the": ("DH", "IY0"), "to": ("T", "UW0")}.get(key, WEAK_FORMS[key][0])
    return WEAK_FORMS[key][0]


def _context(tokens: Sequence[Token], at: int) -> heteronyms.Context:
    behind = reversed(tokens[max(at - _CONTEXT_WORDS, 0) : at])
    earlier = [token.key for token in takewhile(lambda token: not token.pause, behind)]
    ahead = zip(tokens[at:], tokens[at + 1 : at + 1 + _CONTEXT_WORDS], strict=False)
    later = [token.key for _, token in takewhile(lambda pair: not pair[0].pause, ahead)]
    return heteronyms.Context(earlier[::-1], later)


def _as_given(tokens: Sequence[Token], at: int, shouted: bool, group: Sounds) -> Said:
    token = tokens[at]
    letters = token.text
    if any(letter.isdigit() for letter in token.key) and token.key.isascii():
        letters = "".join(part.letters for part in readings(tokens, at, shouted)[0])
    return ((letters, with_stress(group, lexicon.known(token.key))),)


@lru_cache(maxsize=4096)
def _pronunciations(ways: tuple[Said, ...], flap_last: bool) -> tuple[Pronunciation, ...]:
    """One for each string of phones: those that differ only in stress sound alike to a scorer."""
    distinct: dict[Sounds, Said] = {}
    for way in ways:
        distinct.setdefault(tuple(bare(phone) for _, sounds in way for phone in sounds), way)
    found = []
    for way in list(distinct.values())[:MAX_PRONUNCIATIONS]:
        parts = [syllabify(letters, sounds) for letters, sounds in way]
        found.append(
            Pronunciation(
                tuple(syllable for part in parts for syllable in part),
                tuple(other for part in parts for other in also_accepted(part, flap_last)),
                tuple(accumulate(map(len, parts[:-1]))),
            )
        )
    return tuple(found)
