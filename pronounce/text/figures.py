"""A token that mixes figures, signs and letters: 9am-5pm, CO2, AT&T, $5/month."""

import re
from collections.abc import Iterator

from pronounce.text import numbers
from pronounce.text.letters import LETTERS, letter_readings
from pronounce.text.parts import MAX_READINGS, Reading, combinations, parts, spelled, with_ending
from pronounce.text.tokens import SYMBOLS, fold
from pronounce.text.units import unit_readings

_MAYBE_A_UNIT = re.compile(r"[A-Za-z°%¢]+(?:\^?[23](?!\d))?(?:/[A-Za-z]+)?(?![A-Za-z\d])")
_SCALES = {"k": ("k.", "thousand"), "K": ("k.", "thousand"), "M": ("million", "m.")}
_PERIODS = {"mo": "month", "yr": "year", "hr": "hour", "h": "hour", "wk": "week"}
_POWERS = {"²": " squared ", "³": " cubed "}


def expanded(text: str) -> list[Reading]:
    return combinations(list(_pieces(_plain(text))), MAX_READINGS)


def _plain(text: str) -> str:
    """Folded, but with its capitals."""
    # A vulgar fraction must not run into the figure before it.
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "&", text)
    text = re.sub(r"(?<![mtni])[²³]", lambda power: _POWERS[power[0]], text)
    text = re.sub(r"^No\.(?=\d)", "#", text)
    text = "".join(letter if letter.isascii() else fold(letter) for letter in text)
    return re.sub(r"(?i)(?<=\d)([ap])\.?m\b\.?", lambda half: f"{half[1].lower()}m", text)


def _pieces(text: str) -> Iterator[list[Reading]]:
    """The readings of each number, unit, sign and run of letters in turn."""
    key, at, amount = text.lower().replace("`", "'"), 0, ""
    while at < len(key):
        if figures := numbers.read_figures(key, at):
            phrases, end = figures
            if key[at:end].endswith("00") and key[end : end + 2] in ("am", "pm"):
                phrases = sorted(phrases, key=len)
            found = [*map(parts, phrases)]
            # MP3s and Apollo 11's, but not 5s.
            if ending := re.match("'s$" if key[0].isdigit() else "'?s$", key[end:]):
                found, end = [with_ending(each, ending[0]) for each in found], len(key)
            yield found
        elif (
            (amount or key[at] == "°")
            and (unit := _MAYBE_A_UNIT.match(text, at))
            and (found := unit_readings(unit[0], amount, is_apart=False))
        ):
            end = unit.end()
            yield found
        elif run := LETTERS.match(text, at):
            end = run.end()
            yield _letters(text, run, amount)
        else:
            end = at + 1
            yield [*map(parts, _sign(key, at))]
        is_link = key[at:end] == "-" and key[end : end + 2].isalpha()  # a 10-km run
        at, amount = end, key[at:end] if figures else "1" if is_link and amount else ""


def _letters(text: str, run: re.Match[str], amount: str) -> list[Reading]:
    letters, before, after = run[0], text[: run.start()][-1:], text[run.end() :][:1]
    if amount and letters in ("x", "X"):
        return [*map(parts, ("by", "times", "x.") if after.isdigit() else ("times", "x."))]
    if amount and not after.isalnum() and letters in _SCALES:
        return [*map(parts, _SCALES[letters])]
    if before == "/" and letters in _PERIODS:
        return [parts(_PERIODS[letters])]
    stem, ending = re.findall("(?s)^(.+?)('s|(?<=[A-Z])s|)$", letters)[0]
    is_code = "&" in (before, after) or before.isdigit() or after.isdigit()
    if len(stem) == 1 or (is_code and len(stem) <= 2 + stem.isupper()):
        by_letter = spelled(stem.lower())
        return [with_ending(by_letter, ending) if ending else by_letter]
    return letter_readings(letters, letters, shouted=False)


def _sign(key: str, at: int) -> tuple[str, ...]:
    sign, before, after = key[at], key[:at], key[at + 1 :]
    if sign == "×" and before and after:
        return "by", "times"
    if sign in SYMBOLS:
        return (SYMBOLS[sign],)
    if sign in "#♯":
        return ("sharp",) if before.isalpha() and not after else ("number",)
    if sign == "♭":
        return ("flat",)
    if sign == "-" and not before:
        return "minus", "negative"
    if sign == "-" and key.count("-") == 1 and all(re.match(r"\W?\d", end) for end in (key, after)):
        return "to", "", "through"
    if sign == "/" and after[:1].isalpha():
        return ("per", "a", "an") if re.match(r"\W?\d", key) else ("slash", "")
    return ("dot", "") if sign == "." and after else ("",)
