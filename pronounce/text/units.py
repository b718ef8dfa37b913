"""Units of measure, with or without a space after their number."""

import re

from pronounce.text.parts import Reading, parts, spelled
from pronounce.text.tables import table, words

# The plural adds s to the first word unless it is given.
_UNITS = table("""
    km: kilometer; m: meter; cm: centimeter; mm: millimeter; um: micrometer; nm: nanometer;
    mi: mile; yd: yard; ft: foot, feet; in: inch, inches; ha: hectare; kg: kilogram; g: gram;
    mg: milligram; ug: microgram; mcg: microgram; lb: pound; oz: ounce; l: liter; ml: milliliter;
    cl: centiliter; dl: deciliter; gal: gallon; qt: quart; pt: point; tsp: teaspoon;
    tbsp: tablespoon; yr: year; mo: month; wk: week; h: hour; hr: hour; min: minute; s: second;
    sec: second; ms: millisecond; us: microsecond; ns: nanosecond; mph: mile per hour;
    kph: kilometer per hour; kmh: kilometer per hour; mpg: mile per gallon; kb: kilobyte;
    mb: megabyte; gb: gigabyte; tb: terabyte; kbps: kilobit per second; mbps: megabit per second;
    gbps: gigabit per second; fps: frame per second; bpm: beat per minute; px: pixel;
    mp: megapixel; hz: hertz, hertz; khz: kilohertz, kilohertz; mhz: megahertz, megahertz;
    ghz: gigahertz, gigahertz; w: watt; kw: kilowatt; mw: megawatt; gw: gigawatt; v: volt;
    kv: kilovolt; kwh: kilowatt hour, kilowatt hours; mah: milliamp hour, milliamp hours;
    db: decibel; cal: calorie; kcal: calorie; kj: kilojoule; hp: horsepower, horsepower;
    ppm: part per million; sqft: square foot, square feet; sqm: square meter, square meters;
    °c: degree celsius; °f: degree fahrenheit; °: degree; %: percent, percent; ¢: cent;
    bn: billion, billion
""")
_POWERS = {"2": "square", "3": "cubic"}
_NAMES = "|".join(sorted(_UNITS, key=len, reverse=True))
_WITH_PLURAL_S = words("lb yd hr min sec yr wk km kg")
_UNIT = rf"({_NAMES})(?:(?:(?<=m)|(?<=ft)|(?<=in)|(?<=mi))\^?([23]))?"
# After a space these are words, and as capitals these are letters: 5G, 10M.
_WORDS = words("in us um ha")
_LOWER_CASE_ONLY = words("g m s h in us um")
_UPPER_CASE_ONLY = words("w v")
_SINGULAR = words("1 one a an half per each 1/2 1/4 3/4 1/3")


def unit_readings(typed: str, amount: str, is_apart: bool) -> list[Reading]:
    """There are none unless the whole of `typed` is a unit, such as "kg", "m2" or "km/h"."""
    key = typed.lower()
    is_wrong_case = (key in _LOWER_CASE_ONLY and key != typed) or typed in _UPPER_CASE_ONLY
    if is_wrong_case or (is_apart and key in _WORDS):
        return []
    top, slash, bottom = key.partition("/")
    forms, per = _forms(top), _forms(bottom)
    if not forms or (slash and not per):
        return []
    if slash:
        forms = [f"{form} {link} {per[0]}" for link in ("per", "a") for form in forms]
    one, many = forms[0::2], forms[1::2]
    found = [*map(parts, one + many if amount in _SINGULAR else many + one)]
    if top in ("°c", "°f"):
        found += [parts("degrees"), parts(f"degrees {top[1]}."), found[0][1:]]
    return [*found, spelled(typed)] if key.isalpha() else found


def _forms(key: str) -> list[str]:
    """The singular and the plural."""
    key = key[:-1] if key[:-1] in _WITH_PLURAL_S and key.endswith("s") else key
    if not (match := re.fullmatch(_UNIT, key)):
        return []
    (name, *rest), *plural = _UNITS[match[1]]
    forms = [(name, *rest), *(plural or [(f"{name}s", *rest)])]
    return [" ".join([_POWERS.get(match[2], ""), *form]) for form in forms]


def is_only_a_unit(key: str) -> bool:
    """Whether it is a unit even with no number before it: "how many km"."""
    return key in ("km", "kg", "cm", "ml", "mg", "lbs", "oz", "hrs", "mins", "km/h", "°c", "°f")
