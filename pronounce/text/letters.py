"""A run of letters, read as a word, letter by letter, or as some of each: ChatGPT."""

import re

from pronounce.text import lexicon
from pronounce.text.function_words import FUNCTION_WORDS
from pronounce.text.parts import MAX_READINGS, Part, Reading, combinations, spelled, with_ending
from pronounce.text.phones import bare
from pronounce.text.tables import words
from pronounce.text.tokens import fold

LETTERS = re.compile(r"[^\W\d_]+(?:['’‘ʼ`´][^\W\d_]+)*")
# Capitals that the dictionary knows only, or first, as a word.
_SPELLED = words("""
    us it who aka ama api ceo cia cio coo doa dui eta gpa ide ios iou ipa ipo ira iso led mit roi
    seo sla sos suv tba uae ucla ufo uri url usa
""")
_SHORT_WORDS = words("go oh hi ok up ah ha ow ox") | FUNCTION_WORDS - _SPELLED
_CONTRACTIONS = {
    each.replace("'", ""): each
    for each in words("""
        i'm i've don't didn't doesn't isn't wasn't aren't weren't haven't hasn't hadn't couldn't
        wouldn't shouldn't you're they're that's what's there's
    """)
}
_CAPITALS = re.compile(r"([A-Z]{2,})((?:'?s|'S)?)")
_HUMPS = re.compile(r"[A-Z]{2,}'?s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+(?:'[a-z]+)?")
_SAYABLE = re.compile(
    r"(?:[^aeiouy]|[bcfgps][lr]|[dt]r|s[cknpt]|[cst]h)?(?:[aeiouy]{1,2}[^aeiouy]{1,2})+[aeiouy]?"
)
_LONGEST_ACRONYM = 5


def letter_readings(letters: str, run: str, shouted: bool) -> list[Reading]:
    """`letters` is `run` with any marks beside it. If `shouted`, capitals mark no acronym."""
    key = _key(run)
    if not key.strip("'"):
        return [()]
    as_word = (Part(letters, key),)
    if capitals := _CAPITALS.fullmatch(run.replace("’", "'")):
        if not capitals[2]:
            return _capitals(letters, key, shouted)
        stem = _capitals(capitals[1], capitals[1].lower(), shouted)
        if not shouted or not lexicon.known(key):
            return [with_ending(each, letters[len(capitals[1]) :]) for each in stem]
    elif run.isascii() and re.search("[a-z][A-Z]|[A-Z]{2}[a-z]", run):
        whole = [as_word] * (not lexicon.is_guess(key))
        found = _by_humps(letters, run)
        return found + whole if re.search("[A-Z]s?$", run) else whole + found
    if not re.search("[aeiouy]", fold(key)) and not lexicon.known(key):
        return [spelled(letters)]
    return [as_word]


def _key(run: str) -> str:
    """An accent is kept only where it tells how the word is said."""
    plain, accented = re.sub(r"[^a-z']", "", fold(run)), run.lower().replace("’", "'")
    if plain == accented:
        return _CONTRACTIONS.get(plain, plain)
    if re.sub("'?s$", "", accented) in lexicon.ACCENTED:
        return accented
    heard = {bare(phone) for sounds in lexicon.known(plain)[:1] for phone in sounds[-2:]}
    is_unheard = re.search("ée?s?$", accented) and heard.isdisjoint(("EY", "IY"))
    return accented if is_unheard or ("ñ" in accented and not heard) else plain


def _capitals(letters: str, key: str, shouted: bool) -> list[Reading]:
    as_word, by_letter = (Part(letters, key),), spelled(letters)
    if shouted and lexicon.known(key):
        return [as_word]
    if not lexicon.is_guess(key):
        if key in _SPELLED or (len(key) == 2 and key not in _SHORT_WORDS):
            return [by_letter, as_word]
        return [as_word, by_letter] if len(key) <= 4 and key not in FUNCTION_WORDS else [as_word]
    if not re.search("[aeiouy]", key):
        return [by_letter]
    if len(key) > _LONGEST_ACRONYM:
        return [as_word]
    is_word = len(key) > 3 and (shouted or _SAYABLE.fullmatch(key))
    return [as_word, by_letter] if is_word else [by_letter, as_word]


def _by_humps(letters: str, run: str) -> list[Reading]:
    start = letters.index(run)
    humps = list(_HUMPS.finditer(run))
    cuts = [0, *(start + hump.start() for hump in humps[1:]), len(letters)]
    choices = [
        [spelled(letters[left:right])]
        if len(hump[0]) == 1 or len(humps) == 1
        else letter_readings(letters[left:right], hump[0], shouted=False)
        for hump, left, right in zip(humps, cuts, cuts[1:], strict=False)
    ]
    return combinations(choices, MAX_READINGS)
