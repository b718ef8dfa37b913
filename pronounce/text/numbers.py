"""The ways in which people read figures aloud, the most usual first."""

import re
from collections.abc import Callable
from functools import lru_cache

from pronounce.text.tables import table

_CURRENCIES = table("""
    $: dollar, dollars, cent, cents; £: pound, pounds, penny, pence;
    €: euro, euros, cent, cents; ¥: yen, yen, sen, sen; ₹: rupee, rupees, paisa, paise
""")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
_LONGEST_CARDINAL = 15

_WHOLE = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"
_AMOUNT = rf"(?:{_WHOLE})(?:\.\d+)?|(?<![^\W_])\.\d+"
_ENDS = r"(?![^\W_])"


@lru_cache(maxsize=1024)
def _spell(number: int, kind: str = "cardinal") -> str:
    from num2words import num2words  # Slow to import, and most texts have no figures.

    return re.sub(r"[-,]", " ", num2words(number, to=kind))


def _digits(figures: str) -> list[str]:
    named = " ".join(_spell(int(digit)) for digit in figures if digit.isdigit())
    return [named, named.replace("zero", "oh")]


def _cardinal(figures: str, kind: str = "cardinal") -> list[str]:
    figures = figures.replace(",", "")
    if len(figures) > _LONGEST_CARDINAL:
        return _digits(figures)
    with_and = _spell(int(figures), kind)
    readings = [with_and.replace(" and ", " "), with_and]
    return readings + [re.sub(r"^one (?=hun|thou|[mb]ill)", "a ", each) for each in readings]


def _pair(figures: str) -> str:
    """The last two figures of a year or a time."""
    return ("oh " if figures[0] == "0" else "") + _spell(int(figures))


def whole_number(figures: str) -> list[str]:
    if figures == "0" or (figures[0] == "0" and "," not in figures):
        return _digits(figures)
    cardinal = _cardinal(figures)
    if len(figures) < 3 or "," in figures:
        return cardinal
    if len(figures) > 4 or figures.endswith("000"):
        return cardinal[:2] + _digits(figures) + cardinal[2:]
    ending = "hundred" if figures.endswith("00") else _pair(figures[-2:])
    paired = f"{_spell(int(figures[:-2]))} {ending}"
    is_year = 1100 <= int(figures) < 2000 or 2010 <= int(figures) < 2100
    return [paired] * is_year + [*cardinal, paired, *_digits(figures)]


def _amount(figures: str) -> list[str]:
    whole, _, decimals = figures.partition(".")
    if not decimals:
        return _cardinal(whole)
    starts = _cardinal(whole)[:2] if whole else [""]
    starts += ["", "oh"] if whole == "0" else []
    return [f"{start} point {end}" for start in starts for end in _digits(decimals)]


def _number(figures: str) -> list[str]:
    return _amount(figures) if "." in figures else whole_number(figures)


def ordinal(figures: str) -> list[str]:
    return _cardinal(figures, "ordinal")


def currency(sign: str) -> str:
    return _CURRENCIES[sign][1][0]


def _money(sign: str, figures: str, scale: str | None = None) -> list[str]:
    (one,), (many,), (one_cent,), (cents,) = _CURRENCIES[sign]
    if scale:
        return [f"{n} {_SCALES[scale]} {unit}" for unit in (many, "") for n in _amount(figures)]
    whole, _, decimals = figures.partition(".")
    if len(decimals) not in (0, 2):
        return [f"{amount} {many}" for amount in _amount(figures)]
    amounts = _cardinal(whole or "0")
    units = [f"one {one}", f"a {one}"] if whole == "1" else [f"{n} {many}" for n in amounts]
    if not int(decimals or 0):
        paired = [f"{whole_number(whole.replace(',', ''))[0]} {many}"] if whole else []
        return [*units, *paired, f"{amounts[0]} {one}"]
    change = f"{_spell(int(decimals))} {one_cent if decimals == '01' else cents}"
    if whole in ("", "0"):
        return [change]
    short = _pair(decimals)
    return [
        *(f"{units[0]} {rest}" for rest in (f"and {change}", change, short)),
        *(f"{start} {short}" for start in (amounts[0], *units[1:])),
    ]


def _time(hours: str, minutes: str) -> list[str]:
    hour, on_the_dial = _spell(int(hours)), _spell(int(hours) % 12 or 12)
    if minutes == "00":
        return [f"{on_the_dial} o'clock", on_the_dial, f"{hour} hundred"]
    other = {
        "15": [f"quarter past {on_the_dial}"],
        "30": [f"half past {on_the_dial}"],
        "45": [f"quarter to {_spell(int(hours) % 12 + 1)}"],
    }
    return [f"{each} {_pair(minutes)}" for each in (hour, on_the_dial)] + other.get(minutes, [])


def _fraction(above: str, below: str) -> list[str]:
    top, bottom = _spell(int(above)), _spell(int(below))
    plain = [f"{top} {link} {bottom}" for link in ("", "over", "out of")]
    if not int(above) < int(below) <= 16:
        return plain
    names = {2: ["half"], 4: ["quarter", "fourth"]}.get(int(below), ordinal(below)[:1])
    if top == "one":
        return [f"{start} {name}" for start in ("one", "a", "") for name in names] + plain
    return [f"{top} {name}s" for name in names] + plain


def _plural(figures: str) -> list[str]:
    seconds = [f"{_cardinal(figures)[0]} seconds"] * (len(figures) < 4)
    return [re.sub(r"y$", "ie", whole_number(figures)[0]) + "s", *seconds]


def _date(year: str, month: str, day: str) -> list[str]:
    if not (1 <= int(month) <= 12 and 1 <= int(day) <= 31):
        return []
    name, nth = MONTHS[int(month) - 1], ordinal(day)[0]
    days = [f"{name} {nth}", f"the {nth} of {name}", f"{name} the {nth}"]
    years = whole_number(year)[:2] if len(year) == 4 else [_pair(year)]
    return [f"{each} {in_year}" for in_year in years for each in days]


def _iso_date(year: str, month: str, day: str) -> list[str]:
    return [*_date(year, month, day), _in_turn(year, month, day)]


def _short_date(first: str, second: str, year: str) -> list[str]:
    """The month comes first if it can."""
    american, other = _date(year, first, second), _date(year, second, first)
    return [*american[:3], *other[:3], _in_turn(first, second, year), *american[3:], *other[3:]]


def _in_turn(*numbers: str, link: str = " ") -> str:
    return link.join(whole_number(each.lstrip("0") or "0")[0] for each in numbers)


def _version(figures: str) -> list[str]:
    return [_in_turn(*figures.split("."), link=link) for link in (" point ", " dot ", " ")]


def _height(feet: str, inches: str) -> list[str]:
    tall, more = _spell(int(feet)), _spell(int(inches))
    unit = "inch" if inches == "1" else "inches"
    links = ("foot", "feet", "")
    return [f"{tall} {link} {more} {end}" for end in ("", unit) for link in links]


def _price_range(sign: str, low: str, high: str, scale: str | None) -> list[str]:
    return [f"{_amount(low)[0]} to {price}" for price in _money(sign, high, scale)]


_FORMS: dict[str, Callable[..., list[str]]] = {
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?![\d.])": _iso_date,
    r"(\d\d?)[-/.](\d\d?)[-/.]((?:19|20)\d\d|(?<=/)\d\d)(?![\d.])": _short_date,
    r"(\d{1,4}(?:\.\d{1,4}){2,})": _version,
    r"(\d)(?:'|ft)(1[01]|\d)(?:in)?(?![\d.])": _height,
    r"(1[0-2]|0?\d)\.([0-5]\d)(?=[ap]m)": _time,
    rf"([$£€¥₹])({_AMOUNT})-[$£€¥₹]?({_AMOUNT})(?:(k|m|bn?){_ENDS})?": _price_range,
    rf"([$£€¥₹])({_AMOUNT})(?:(k|m|bn?){_ENDS})?": _money,
    rf"({_AMOUNT})([$£€])(?!\d)": lambda figures, sign: _money(sign, figures),
    r"([01]?\d|2[0-4]):([0-5]\d)(?!\d)": _time,
    r"((?:\d{1,3}-){0,2}\d{3}-\d{4})(?!\d)": _digits,
    rf"({_WHOLE})(?:st|nd|rd|th){_ENDS}": ordinal,
    rf"(\d*0)'?s{_ENDS}": _plural,
    r"(?<!/)(\d{1,2})/(\d{1,2})(?![\d/])": _fraction,
    rf"({_AMOUNT})": _number,
}


def read_figures(key: str, start: int) -> tuple[list[str], int] | None:
    """The readings of the number at `start`, if one begins there, and where it ends."""
    if key[start].isalpha():
        return None
    for pattern, read in _FORMS.items():
        if match := re.compile(pattern).match(key, start):
            return list(dict.fromkeys(read(*match.groups()))), match.end()
    return None
