"""A text into a Script."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from pronounce.errors import InputError
from pronounce.text import lexicon, tables
from pronounce.text.accents import FLAPPED_AT_END, also_accepted, before_next_word
from pronounce.text.entries import Entries
from pronounce.text.function_words import BEFORE_TO, FUNCTION_WORDS, USUALLY_WEAK, WEAK_FORMS
from pronounce.text.given import Given, given_for, with_stress
from pronounce.text.heteronyms import fitting_sounds
from pronounce.text.parts import Part, Reading, combinations
from pronounce.text.phones import VOWELS, Sounds, bare, main_stresses, stresses, without_stress
from pronounce.text.script import Pronunciation, Script, Word
from pronounce.text.spoken import readings
from pronounce.text.syllables import syllabify
from pronounce.text.tokens import Token, tokenize

MAX_PRONUNCIATIONS = 16
MAX_SPOKEN_LETTERS = 20_000
_BEFORE_A_VOWEL = {"the": ("DH", "IY0"), "to": ("T", "UW0")}
_PASSIVE = ("is", "are", "be", "been", "often", "widely")
# The grammar of other languages, which the dictionary lists as names or parts of names.
_FOREIGN = tables.words("""
    la el los las de del que por para con una un en es esta le les des du je est et une il di che
    der das und ist ein ich nicht sie wie um uma
""")

Said = tuple[tuple[str, Sounds], ...]
"""One way to say a token: each part's letters and sounds."""


def read_script(text: str, phones: str | None = None, my_words: Entries = ()) -> Script:
    """What the text asks for. `phones` comes before `my_words`, and both before the dictionary."""
    tokens = tokenize(text)
    if not tokens:
        raise InputError("the text has no words in it")
    if any("\ud800" <= letter <= "\udfff" for letter in text):
        raise InputError("the text is not valid Unicode: save or type it as UTF-8")
    given = given_for(tokens, phones, my_words)
    shouted = text.isupper()
    read = [
        _as_typed(tokens, at, shouted) if own and own.sounds else readings(tokens, at, shouted)
        for at, own in enumerate(given)
    ]
    _require_short(part.letters for found in read for part in found[0])
    _require_english(tokens, read, given)
    ways: list[list[Said]] = [[] for _ in tokens]
    words = []
    # From the end, since a word's sounds depend on the sound that follows.
    for at, token in reversed(list(enumerate(tokens))):
        own = given[at]
        next_phone = "" if token.pause or at + 1 == len(tokens) else bare(ways[at + 1][0][0][1][0])
        if own and own.sounds:
            ways[at] = _as_given(tokens, at, read[at][0][0].letters, own)
        else:
            ways[at] = _ways(tokens, at, read[at], next_phone)
        if not (own and own.exact):
            ways[at] += _in_running_speech(token.key, ways[at], next_phone)
        flap_last = next_phone in VOWELS and token.key in FLAPPED_AT_END
        ignored = own is not None and not own.sounds
        is_unsure = lexicon.is_guess if token.text.istitle() else lexicon.is_unlisted
        guessed = ignored or (own is None and any(is_unsure(part.key) for part in read[at][0]))
        said = _pronunciations(tuple(ways[at]), flap_last)
        words.append(Word(token.text, said, token.pause, guessed, ignored, token.emphasised))
    return Script(text, tuple(reversed(words)))


def _is_known(reading: Reading) -> bool:
    return all(lexicon.known(part.key) for part in reading)


def _in_running_speech(key: str, ways: Sequence[Said], next_phone: str) -> list[Said]:
    return [
        (*way[:-1], (way[-1][0], sounds))
        for way in ways[:2]
        for sounds in before_next_word(key, way[-1][1], next_phone)
    ]


def _require_short(spoken: Iterable[str]) -> None:
    if sum(map(len, spoken)) > MAX_SPOKEN_LETTERS:
        raise InputError(
            f"the text has over {MAX_SPOKEN_LETTERS:,} letters with its figures spelled out: "
            "split it into parts"
        )


def _require_english(
    tokens: Sequence[Token], read: Sequence[list[Reading]], given: Sequence[Given | None]
) -> None:
    """Names may be anything. A text with English grammar in it may hold more rare words."""
    known = [
        own is not None or (token.key not in _FOREIGN and _is_known(found[0]))
        for token, found, own in zip(tokens, read, given, strict=True)
        if not token.text.istitle()
    ]
    has_grammar = any(len(token.key) > 2 and token.key in FUNCTION_WORDS for token in tokens)
    if known.count(False) > max(2, len(known) * (0.6 if has_grammar else 0.3)):
        raise InputError("the text does not look like English: too many of its words are unknown")


def _ways(tokens: Sequence[Token], at: int, found: list[Reading], next_phone: str) -> list[Said]:
    ways = list(_all_ways(tuple(found)))
    (letters, key), *more = found[0]
    if more or key != tokens[at].key:
        return ways
    if fitting := fitting_sounds(tokens, at):
        return [((letters, sounds),) for sounds in fitting] + list(_all_ways(tuple(found[1:])))
    if key in BEFORE_TO and next_phone and tokens[at + 1].key == "to":
        ways.insert(int(not _is_habit(tokens, at)), ((letters, BEFORE_TO[key][0]),))
    if tokens[at].emphasised:
        ways.sort(key=lambda way: not main_stresses(way[0][1]))
    elif key in USUALLY_WEAK and next_phone:
        linked = _BEFORE_A_VOWEL.get(key) if next_phone in VOWELS else None
        ways.insert(0, ((letters, linked or WEAK_FORMS[key][0]),))
    return ways


def _is_habit(tokens: Sequence[Token], at: int) -> bool:
    """As against "it is used to cut"."""
    return tokens[at].key != "used" or at == 0 or tokens[at - 1].key not in _PASSIVE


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


def _as_typed(tokens: Sequence[Token], at: int, shouted: bool) -> list[Reading]:
    """One part, for a word whose sounds are given."""
    token = tokens[at]
    letters = token.text
    if any(letter.isdigit() for letter in token.key) and token.key.isascii():
        letters = "".join(part.letters for part in readings(tokens, at, shouted)[0])
    return [(Part(letters, token.key),)]


def _as_given(tokens: Sequence[Token], at: int, letters: str, own: Given) -> list[Said]:
    listed = lexicon.known(tokens[at].key)
    fitting = () if all(map(stresses, own.sounds)) else fitting_sounds(tokens, at)
    return [((letters, way),) for each in own.sounds for way in with_stress(each, listed, fitting)]


@lru_cache(maxsize=4096)
def _pronunciations(ways: tuple[Said, ...], flap_last: bool) -> tuple[Pronunciation, ...]:
    """One for each string of phones and place of the main stress."""
    distinct: dict[tuple[Sounds, tuple[int, ...]], Said] = {}
    for way in ways:
        whole = tuple(phone for _, sounds in way for phone in sounds)
        main = main_stresses(whole) if len(stresses(whole)) > len(way) else ()
        distinct.setdefault((without_stress(whole), main), way)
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
