"""The plain words that a token stands for: "$5" is "five dollars"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple, TypeVar

from pronounce.errors import InputError
from pronounce.text import abbreviations as short
from pronounce.text import numbers
from pronounce.text.dictionary import look_up
from pronounce.text.tokens import SYMBOLS, Token, fold

MAX_READINGS = 8

_LETTERS = re.compile(r"[^\W\d_]+(?:['’‘ʼ`´][^\W\d_]+)*")
_NEEDS_EXPANDING = re.compile(r"[\d&+=@%°]|\.(?:com|org|net|edu|gov)\b")
_UNIT = re.compile(f"(?:{'|'.join(sorted(short.UNITS, key=len, reverse=True))})(?![a-z])")
_SCALES = ("thousand", "million", "billion", "trillion")
_PRICE = re.compile(r"([$£€¥₹])([\d.,]+)")

T = TypeVar("T")


class Part(NamedTuple):
    letters: str
    """What the screen shows."""
    key: str
    """The word to look up; a letter's name is the letter and a full stop."""


Reading = tuple[Part, ...]


def combinations(choices: Sequence[Sequence[tuple[T, ...]]], limit: int) -> list[tuple[T, ...]]:
    """Ways to take one of each choice and join them, those nearest to the usual way first."""
    usual = [choice[0] for choice in choices]
    one_change = (
        [*usual[:index], choice[rank], *usual[index + 1 :]]
        for rank in range(1, limit)
        for index, choice in enumerate(choices)
        if rank < len(choice)
    )
    picks = [usual, *islice(one_change, limit), *islice(product(*choices), limit)]
    joined = (tuple(item for each in pick for item in each) for pick in picks)
    return list(dict.fromkeys(joined))[:limit]


def readings(tokens: Sequence[Token], index: int, shouted: bool) -> list[Reading]:
    """The usual reading first. In a `shouted` text, capitals do not mark an acronym."""
    token = tokens[index]
    if any(letter.isalnum() and not letter.isascii() for letter in token.key):
        raise InputError(f"{token.text!r} is not English: write it in Latin letters")
    before = tokens[index - 1] if index and not tokens[index - 1].pause else None
    after = tokens[index + 1] if index + 1 < len(tokens) and not token.pause else None
    # STOP IT
    shouted = shouted or (before is not None and before.text.isupper() and len(before.text) > 3)
    found = _in_context(token, before, after) or _alone(token, shouted)
    if token.text == "A" and before and not shouted:  # Plan A
        found = [_spelled(token.text), *found]
    if not found[0]:
        raise InputError(f"{token.text!r} cannot be read aloud: write it in Latin letters")
    if token.symbol:
        found = [(*_parts(token.symbol), *reading) for reading in found] + found
    return found[:MAX_READINGS]


def _parts(phrase: str | Iterable[str]) -> Reading:
    keys = phrase.split() if isinstance(phrase, str) else phrase
    return tuple(Part(key.rstrip("."), key) for key in keys)


def _in_context(token: Token, before: Token | None, after: Token | None) -> list[Reading]:
    """Readings that the neighbours decide."""
    key, previous, following = token.key, before.key if before else "", after.key if after else ""
    follows_number = previous[-1:].isdigit()
    if follows_number and key in ("am", "pm"):
        return [_spelled(token.text)]
    if follows_number and (unit := _unit(key, previous)):
        return unit
    if following[:1].isdigit() or follows_number:
        if key in short.BESIDE_A_NUMBER:
            return [*map(_parts, short.BESIDE_A_NUMBER[key]), _parts(key)]
        if token.text == "No.":
            return [_parts("number"), _parts("no")]
    follows_month = before is not None and before.text[0].isupper() and previous in short.MONTHS
    if follows_month and re.fullmatch(r"0?[1-9]|[12]\d|3[01]", key):
        day = numbers.ordinal(key)[0]
        return [_parts(day), _parts(f"the {day}"), *_expanded(key)]
    if following in _SCALES and (price := _PRICE.fullmatch(key)):
        return _expanded(price[2])
    if key in _SCALES and (price := _PRICE.fullmatch(previous)):
        return [_parts([key, numbers.currency(price[1])]), _parts(key)]
    if key.endswith(":00") and following.replace(".", "") in ("am", "pm"):
        return sorted(_expanded(key), key=len)
    if key in short.TITLES:
        leads_name = after is not None and after.text[0].isupper()
        follows_name = before is not None and not before.text.islower()
        is_street = follows_name and not leads_name
        return [*map(_parts, short.TITLES[key][:: -1 if is_street else 1])]
    return []


def _unit(key: str, amount: str) -> list[Reading]:
    forms = [*map(_parts, short.UNITS.get(key, ()))]
    return forms if amount == "1" else forms[::-1]


def _alone(token: Token, shouted: bool) -> list[Reading]:
    key = token.key
    if key in short.SHORT_FORMS:
        return [*map(_parts, short.SHORT_FORMS[key])]
    if token.text in short.ROMAN_NUMERALS:
        return [*map(_parts, short.ROMAN_NUMERALS[token.text])]
    if _NEEDS_EXPANDING.search(key):
        # A vulgar fraction must not run into the figure before it.
        return _expanded(fold(re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "&", token.text)))
    if short.is_abbreviation(key):
        return [_spelled(token.text)]
    runs = list(_LETTERS.finditer(token.text))
    if not runs or fold(runs[0][0]).strip("'") == "":
        return _expanded(key)
    cuts = [0, *(run.start() for run in runs[1:]), len(token.text)]
    choices = [
        _word(token.text[start:end], run[0], shouted, len(runs) > 1 and run is runs[0])
        for run, start, end in zip(runs, cuts, cuts[1:], strict=False)
    ]
    whole = [(Part(token.text, key),)] if len(runs) > 1 and look_up(key) else []
    return combinations(choices, MAX_READINGS) + whole


def _word(letters: str, run: str, shouted: bool, is_prefix: bool) -> list[Reading]:
    """A run of letters, read as a word or letter by letter."""
    key = re.sub(r"[^a-z']", "", fold(run))
    as_word, spelled = (Part(letters, key),), _spelled(letters)
    if not key.strip("'"):
        return [()]
    if len(key) == 1:
        return [spelled] if is_prefix and run.isupper() else [as_word]
    if not run.isupper() or "'" in key:
        return [as_word]
    if look_up(key):
        if shouted or key not in short.SPELLED_IN_CAPITALS:
            return [as_word]
        return [spelled, as_word]
    if len(key) > 5:
        return [as_word]
    return [as_word, spelled] if len(key) > 3 and shouted else [spelled, as_word]


def _spelled(text: str) -> Reading:
    return tuple(
        Part(match[0], fold(match[1])[:1] + ".") for match in re.finditer(r"([^\W\d_])[\W_]*", text)
    )


def _expanded(key: str) -> list[Reading]:
    return combinations(list(_pieces(key)), MAX_READINGS)


def _pieces(key: str) -> Iterator[list[Reading]]:
    """The readings of each number, sign and run of letters in turn."""
    key = re.sub(r"([ap])\.m$", r"\1m", key)
    at, amount = 0, ""
    while at < len(key):
        sign, end, figures = key[at], at + 1, numbers.read_figures(key, at)
        if figures:
            phrases, end = figures
            if key[at:end].endswith(":00") and key[end:] in ("am", "pm"):
                phrases = sorted(phrases, key=len)
            yield [*map(_parts, phrases)]
        elif amount and (unit := _UNIT.match(key, at)):
            end = unit.end()
            yield _unit(unit[0], amount)
        elif run := _LETTERS.match(key, at):
            end = run.end()
            yield [_parts([run[0] + "." * (len(run[0]) == 1)])]
        elif sign in SYMBOLS:
            yield [_parts(SYMBOLS[sign])]
        elif sign == "#":
            yield [_parts("number")]
        elif sign == "-" and at == 0:
            yield [_parts("minus"), _parts("negative")]
        elif sign == "-" and amount and key.count("-") == 1 and key[end:].strip("$")[:1].isdigit():
            yield [_parts("to"), (), _parts("through")]
        elif sign == "." and end < len(key):
            yield [_parts("dot"), ()]
        at, amount = end, key[at:end] if figures else ""
