"""A text's words as typed, and the pauses between them."""

import re
import unicodedata
from dataclasses import dataclass

from pronounce.errors import InputError
from pronounce.text.abbreviations import (
    BEFORE_A_NUMBER,
    BESIDE_A_NUMBER,
    DOTTED_BEFORE_A_NUMBER,
    is_abbreviation,
    is_title,
)
from pronounce.text.function_words import FUNCTION_WORDS
from pronounce.text.markup import without_markup, without_stars

MAX_WORDS = 1000
MAX_LETTERS = 80

SYMBOLS = {"&": "and", "+": "plus", "=": "equals", "@": "at", "%": "percent", "°": "degrees"}
SYMBOLS |= {"×": "times", "÷": "over", "±": "plus or minus", "≈": "about"}

_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "th", "þ": "th", "ı": "i"}
_APOSTROPHES = "’‘ʼ`´′"
_PLAIN = str.maketrans(
    _LETTERS | dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys("‐‑‒–−", "-") | {"⁄": "/"}
)
_QUOTES = frozenset(f"'{_APOSTROPHES}")
_EMPHASIS = "\ufdd0"  # Unicode keeps it for a program's own use, and it does not print
_CLIPPED = ("em", "cause", "til", "bout", "n")
_PAUSES = {mark: mark for mark in "?!.;:,"} | dict.fromkeys(("—", "–", "--", "(", ")"), ",")
# Signs that are read aloud belong to the word: -$5, .5, #1, 50%, °C, C++, C#.
_WORD = re.compile(
    r"(?:(?<![-.])[-−]?[$£€¥₹#]?\.?(?=\d)|°(?=[CF]\b))?[^\W_](?:.*[^\W_])?"
    r"(?:(?<=\d)[%°¢$£€]|\++|(?<=\b[A-G])[#♯♭])?"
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
    emphasised: bool = False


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
    for match in re.finditer(r"\S+", _LOOSE_SIGN.sub("", _plain(text))):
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
        tokens[-1].emphasised = _EMPHASIS in match[0]
        gaps.append(run[word.end() :])
    is_quoted = False
    for index, token in enumerate(tokens):
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        is_quoted = _keep_apostrophe(token, gaps[index][-1:], gaps[index + 1][:1], is_quoted)
        _punctuate(token, gaps[index + 1], following)
    return tokens


def _plain(text: str) -> str:
    text = without_stars(without_markup(text), _EMPHASIS)
    if text.isascii():
        return text
    # Micro is written u in plain letters, and º is often typed for the degree sign.
    text = re.sub(r"[µμ](?=[gmsl]\b)", "u", text.replace("℃", "°C").replace("℉", "°F"))
    return re.sub(r"º(?=[CF]\b)", "°", text)


def _keep_apostrophe(token: Token, before: str, after: str, is_quoted: bool) -> bool:
    """In the key, where it stands for a lost letter. Returns whether a quotation is now open."""
    opens, closes = before in _QUOTES, after in _QUOTES
    if opens and token.key in _CLIPPED:
        token.key = f"'{token.key}"
    elif opens:
        return not closes
    elif closes and not is_quoted and token.key.endswith("in"):
        token.key += "'"
    return is_quoted and not closes


def _punctuate(token: Token, gap: str, following: Token | None) -> None:
    if gap == " ":
        return
    gap = unicodedata.normalize("NFKC", gap).replace(" - ", ",")
    if gap.startswith(".") and _owns_full_stop(token, following):
        token.text += "."
        if following and not _starts_sentence(following, token):
            gap = gap[1:]
    is_between_figures = following and token.key[-1].isdigit() and following.key[0].isdigit()
    if following and is_between_figures and gap.strip() == "–":
        following.symbol, gap = "to", ""
    token.pause = next((pause for mark, pause in _PAUSES.items() if mark in gap), "")


def _owns_full_stop(token: Token, following: Token | None) -> bool:
    if following is None:
        return is_abbreviation(token.key)
    if following.key[0].isdigit() and token.text != "no":
        numbered = (BEFORE_A_NUMBER, BESIDE_A_NUMBER, DOTTED_BEFORE_A_NUMBER)
        if any(token.key in each for each in numbered):
            return True
    is_initial = len(token.text) == 1 and token.text.isupper() and token.key != "i"
    return is_abbreviation(token.key) or (is_initial and following.key not in FUNCTION_WORDS)


def _starts_sentence(token: Token, abbreviation: Token) -> bool:
    if not token.text[0].isupper():
        return False
    may_lead_a_name = is_title(abbreviation.key) or abbreviation.text.isupper()
    return token.key in FUNCTION_WORDS or not may_lead_a_name
