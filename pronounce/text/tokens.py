"""A text's words as typed, and the pauses between them."""

import re
import unicodedata
from dataclasses import dataclass

from pronounce.errors import InputError
from pronounce.text.abbreviations import is_abbreviation, is_title
from pronounce.text.function_words import FUNCTION_WORDS

MAX_WORDS = 1000
MAX_LETTERS = 80

SYMBOLS = {"&": "and", "+": "plus", "=": "equals", "@": "at", "%": "percent", "°": "degrees"}

_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "th", "þ": "th", "ı": "i"}
_APOSTROPHES = "’‘ʼ`´′"
_PLAIN = str.maketrans(
    _LETTERS | dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys("‐‑‒–−", "-") | {"⁄": "/"}
)
_PAUSES = {mark: mark for mark in "?!.;:,"} | dict.fromkeys(("—", "–", "--", "(", ")"), ",")
# Signs that are read aloud belong to the word: -$5, .5, #1, 50%, C++.
_WORD = re.compile(
    r"(?:(?<![-.])[-−]?[$£€¥₹#]?\.?(?=\d))?[^\W_](?:.*[^\W_])?(?:(?<=\d)[%°¢$£€]|\++)?"
)
# The space in "50 %" and "$ 5".
_LOOSE_SIGN = re.compile(r"(?<=\d)\s(?=[%€](?:[.,;:?!]?\s|[.?!]?$))|(?<!\S[$£€])(?<=[$£€])\s(?=\d)")


@dataclass
class Token:
    text: str
    key: str
    """The text as the dictionary would spell it."""
    pause: str = ""
    symbol: str = ""
    """What a sign that stands alone before it is read as: "and" for &."""


def fold(text: str) -> str:
    """In lower case, without accents or typographer's marks."""
    if text.isascii():
        return text.lower().replace("`", "'")
    parts = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold().translate(_PLAIN)
    return "".join(
        str(unicodedata.decimal(part, part)) for part in parts if not unicodedata.combining(part)
    )


def tokenize(text: str) -> list[Token]:
    """One token for each whitespace-separated run that holds a letter or digit."""
    tokens: list[Token] = []
    gaps = [""]  # What stands before the first token, then after each.
    for match in re.finditer(r"\S+", _LOOSE_SIGN.sub("", text)):
        if len(match[0]) > MAX_LETTERS and re.search(r"[^\W_]", match[0]):
            raise InputError(
                f"the text has a word of over {MAX_LETTERS} characters: {match[0][:20]!r}..."
            )
        run = unicodedata.normalize("NFC", "".join(filter(str.isprintable, match[0])))
        if (word := _WORD.search(run)) is None:
            gaps[-1] = f"{gaps[-1][:MAX_LETTERS]} {run} "
            continue
        if len(tokens) == MAX_WORDS:
            raise InputError(f"the text has more than {MAX_WORDS:,} words: split it into parts")
        gaps[-1] += " " + run[: word.start()]
        signs = (SYMBOLS[sign] for sign in gaps[-1].split(" ")[1:-1] if sign in SYMBOLS)
        tokens.append(Token(word[0], fold(word[0]), symbol=next(signs, "")))
        gaps.append(run[word.end() :])
    for index, token in enumerate(tokens):
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        _punctuate(token, gaps[index + 1], following)
    return tokens


def _punctuate(token: Token, gap: str, following: Token | None) -> None:
    gap = unicodedata.normalize("NFKC", gap).replace(" - ", ",")
    if gap.startswith(".") and _owns_full_stop(token, following):
        token.text += "."
        if following and not _starts_sentence(following, token):
            gap = gap[1:]
    token.pause = next((pause for mark, pause in _PAUSES.items() if mark in gap), "")


def _owns_full_stop(token: Token, following: Token | None) -> bool:
    if following is None:
        return is_abbreviation(token.key)
    if token.key == "no":
        return token.text == "No" and following.key.isdigit()
    is_initial = len(token.text) == 1 and token.text.isupper() and token.key != "i"
    return is_abbreviation(token.key) or (is_initial and following.key not in FUNCTION_WORDS)


def _starts_sentence(token: Token, abbreviation: Token) -> bool:
    if not token.text[0].isupper():
        return False
    may_lead_a_name = is_title(abbreviation.key) or abbreviation.text.isupper()
    return token.key in FUNCTION_WORDS or not may_lead_a_name
