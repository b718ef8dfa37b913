"""The plain words that a token stands for, given its neighbours."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pronounce.errors import InputError
from pronounce.text import abbreviations as short
from pronounce.text import lexicon, numbers
from pronounce.text.dictionary import look_up
from pronounce.text.figures import expanded
from pronounce.text.heteronyms import is_heteronym
from pronounce.text.letters import LETTERS, letter_readings
from pronounce.text.parts import MAX_READINGS, Part, Reading, combinations, parts, spelled
from pronounce.text.roman import roman_readings
from pronounce.text.tables import words
from pronounce.text.tokens import Token, fold
from pronounce.text.units import is_only_a_unit, unit_readings

_NEEDS_EXPANDING = re.compile(r"[\d&+=@%°#♯♭×÷±]|\.(?:com|org|net|edu|gov|io|co|ai|dev)\b")
_SCALES = ("thousand", "million", "billion", "trillion")
_PRICE = re.compile(r"([$£€¥₹])([\d.,]+)")
_DAY = re.compile(r"0?[1-9]|[12]\d|3[01]")
_AMOUNTS = words("""
    one two three four five six seven eight nine ten twelve fifteen twenty thirty forty fifty
    hundred thousand million half per sq square cubic
""")


def readings(tokens: Sequence[Token], index: int, shouted: bool) -> list[Reading]:
    """The usual reading first. In a `shouted` text, capitals do not mark an acronym."""
    token = tokens[index]
    if not token.key.isascii() and any(c.isalnum() and not c.isascii() for c in token.key):
        raise InputError(f"{token.text!r} is not English: write it in Latin letters")
    before = tokens[index - 1] if index and not tokens[index - 1].pause else None
    after = tokens[index + 1] if index + 1 < len(tokens) and not token.pause else None
    earlier = [each for each in tokens[max(index - 2, 0) : index] if before and not each.pause]
    # STOP IT
    shouted = shouted or (before is not None and before.text.isupper() and len(before.text) > 3)
    found = (
        _beside_a_number(token, before, after)
        or _number_beside(token, before, after)
        or _title(token, before, after)
        or roman_readings(earlier, token, is_last=after is None)
        or list(_alone(token.text, token.key, shouted))
    )
    if token.text == "A" and before and not shouted:  # Plan A
        found = [spelled(token.text), *found]
    if not found[0]:
        raise InputError(f"{token.text!r} cannot be read aloud: write it in Latin letters")
    if token.symbol:
        found = [(*parts(token.symbol), *reading) for reading in found] + found
    return [*filter(None, found)][:MAX_READINGS]


def _beside_a_number(token: Token, before: Token | None, after: Token | None) -> list[Reading]:
    key, previous = token.key, before.key if before else ""
    follows_number = previous[-1:].isdigit()
    leads_number = after is not None and after.key[0].isdigit()
    if follows_number and key in ("am", "pm"):
        return [spelled(token.text)]
    is_counted = follows_number or (previous in _AMOUNTS and len(key) > 1 and key != "ms")
    if is_counted or is_only_a_unit(key):
        typed = token.text.removesuffix(".") if token.text.isascii() else key
        if unit := unit_readings(typed, previous, is_apart=True):
            return unit
    if key in _SCALES and (price := _PRICE.fullmatch(previous)):
        return [parts([key, numbers.currency(price[1])]), parts(key)]
    if leads_number and key in short.DOTTED_BEFORE_A_NUMBER and token.text.endswith("."):
        return [*map(parts, short.DOTTED_BEFORE_A_NUMBER[key]), *_alone(key, key, False)]
    long_forms = short.BEFORE_A_NUMBER.get(key, ()) if leads_number else ()
    if leads_number or follows_number:
        long_forms += short.BESIDE_A_NUMBER.get(key, ())
    return [*map(parts, long_forms), *_alone(key, key, False)] if long_forms else []


def _number_beside(token: Token, before: Token | None, after: Token | None) -> list[Reading]:
    key, following = token.key, after.key if after else ""
    if key.isalpha():
        return []
    if _DAY.fullmatch(key) and (_is_month(before) or _is_month(after)):
        day = numbers.ordinal(key)[0]
        ways = [day, f"the {day}"] if _is_month(before) else [f"the {day} of", f"{day} of", day]
        if before and before.key == "the":
            del ways[0]
        return [*map(parts, ways), *expanded(key)]
    if following in _SCALES and (price := _PRICE.fullmatch(key)):
        return expanded(price[2])
    if following.replace(".", "") in ("am", "pm") and re.fullmatch(r"\d\d?[.:][0-5]\d", key):
        found = expanded(key.replace(".", ":"))
        return sorted(found, key=len) if key.endswith("00") else found
    return []


def _is_month(token: Token | None) -> bool:
    return token is not None and token.text[0].isupper() and token.key in short.MONTH_NAMES


def _title(token: Token, before: Token | None, after: Token | None) -> list[Reading]:
    if token.key not in short.TITLES:
        return []
    leads_name = after is not None and after.text[0].isupper()
    follows_name = before is not None and not before.text.islower()
    is_street = follows_name and not leads_name
    found = [*map(parts, short.TITLES[token.key][:: -1 if is_street else 1])]
    is_acronym = token.text.isupper() and not leads_name  # MS
    return [spelled(token.text), *found] if is_acronym else found


@lru_cache(maxsize=4096)
def _alone(text: str, key: str, shouted: bool) -> tuple[Reading, ...]:
    if key in short.SHORT_FORMS:
        return tuple(map(parts, short.SHORT_FORMS[key]))
    if key.strip("'") != key and lexicon.known(key):  # goin', 'em
        return ((Part(text, key),),)
    if text.isascii() and text.isalpha():
        return tuple(letter_readings(text, text, shouted))
    if _NEEDS_EXPANDING.search(key):
        return tuple(expanded(text))
    if short.is_abbreviation(key):
        return (spelled(text),)
    runs = list(LETTERS.finditer(text))
    if not runs or fold(runs[0][0]).strip("'") == "":
        return tuple(expanded(text))
    found = combinations(list(_runs(text, runs, shouted)), MAX_READINGS)
    if len(runs) == 1:
        return tuple(found)
    whole: list[Reading] = [(Part(text, key),)] if look_up(key) else []
    if any(is_heteronym(run[0].lower()) for run in runs):
        found, whole = whole, found
    return (*_span(text, key), *found, *whole)


def _runs(text: str, runs: Sequence[re.Match[str]], shouted: bool) -> Iterator[list[Reading]]:
    cuts = [0, *(run.start() for run in runs[1:]), len(text)]
    for run, start, end in zip(runs, cuts, cuts[1:], strict=False):
        letters = text[start:end]
        if len(runs) > 1 and run is runs[0] and len(run[0]) == 1 and run[0].isupper():
            yield [spelled(letters)]
        elif end < len(text) and letters.endswith("-") and letters.lower() in lexicon.JOINED:
            yield [(Part(letters, letters.lower()),)]
        else:
            yield letter_readings(letters, run[0], shouted)


def _span(text: str, key: str) -> list[Reading]:
    """Mon-Fri, Jan-Mar, A-Z."""
    first, _, last = (end.strip(".") for end in key.partition("-"))
    for names in (short.DAY_NAMES, short.MONTH_NAMES):
        if first in names and last in names:
            links = ("to", "through", "")
            return [parts(f"{names[first]} {link} {names[last]}") for link in links]
    return [parts(f"{first}. to {last}.")] if re.fullmatch("A[-–][D-Z]", text) else []
