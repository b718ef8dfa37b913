"""Roman numerals, which only their neighbours tell from letters and words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pronounce.text import numbers
from pronounce.text.function_words import FUNCTION_WORDS
from pronounce.text.parts import Reading, parts, spelled, with_ending
from pronounce.text.tables import words
from pronounce.text.tokens import Token

_NUMERAL = re.compile(
    r"(?=[mdclxvi])(m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3}))('s)?"
)
_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_NUMBERED = words("""
    act annex apollo appendix article book bowl canto category chapter class division episode
    fantasy figure grade level mark page part phase psalm round scene schedule season section
    series stage step table tier title type unit vatican vol volume war
""")
_RULERS = words("""
    alexander alfonso benedict boniface carlos catherine charles christian clement cleopatra
    constantine darius edward elizabeth felipe ferdinand francis frederick george gregory gustav
    harald henry innocent isabella ivan james john leo leopold louis mary mehmed mohammed napoleon
    nicholas otto paul peter philip pius rama ramses ramesses richard robert urban victor wilhelm
    william
""")
_BEFORE_A_RULER = words("king queen pope emperor empress tsar czar of by under")


def roman_readings(earlier: Sequence[Token], token: Token, is_last: bool) -> list[Reading]:
    """`earlier` is up to two words before it in its clause. There are none for a plain word."""
    if not (match := _NUMERAL.fullmatch(token.key)):
        return []
    numeral = match[1]
    typed, figures = token.text[: len(numeral)], str(_value(numeral))
    keys = ["", "", *(each.key for each in earlier)]
    is_numbered = keys[-1] in _NUMBERED
    is_ruler = keys[-1] in _RULERS or (keys[-2] in _RULERS and earlier[-1].text.istitle())
    is_small = set(numeral) <= set("ivx")
    if not typed.isupper() and not (is_small and len(numeral) > 1 and (is_numbered or is_ruler)):
        return []
    count, letters = parts(numbers.whole_number(figures)[0]), spelled(typed)
    rank = parts(f"the {numbers.ordinal(figures)[0]}") if is_small else count
    follows_name = bool(earlier) and earlier[-1].text[0].isupper()
    follows_name = follows_name and keys[-1] not in FUNCTION_WORDS
    if numeral == "i":
        if not (is_numbered or is_ruler):
            return []
        # "I told Charles I was late", "After the war I moved".
        opens = keys[-2] in ("", "world", *_BEFORE_A_RULER) or (is_numbered and keys[-1] != "war")
        is_numeral = is_last or (opens and (earlier[-1].text.istitle() or keys[-2] == "world"))
        found = [rank if is_ruler else count, letters][:: 1 if is_numeral else -1]
    elif not is_small:
        is_numeral = (is_numbered and len(numeral) > 1) or len(numeral) > 4
        found = [count, letters] if is_numeral else []
    elif is_ruler:
        found = [rank, rank[1:], count]
    elif is_numbered or (follows_name and numeral != "x"):
        found = [count, rank, letters]
    elif len(numeral) > 1:
        found = [letters, count, rank] if numeral in ("iv", "xxx") else [count, rank, letters]
    else:
        found = [letters, count] if follows_name else []
    return [with_ending(each, token.text[-2:]) for each in found] if match[2] else found


def _value(numeral: str) -> int:
    values = [_VALUES[letter] for letter in numeral]
    return sum(-one if one < other else one for one, other in pairwise([*values, 0]))
