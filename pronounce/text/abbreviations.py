"""Short forms that are read as other words. The first reading is the usual one."""

import re

from pronounce.text.tables import table, words

TITLES = table("""
    mr: mister; mrs: missus; ms: ms; dr: doctor, drive; prof: professor; st: saint, street;
    mt: mount; capt: captain; lt: lieutenant; sgt: sergeant; gov: governor; vs: versus
""")
SHORT_FORMS = table("""
    etc: et cetera; e.g: e. g., for example; i.e: i. e., that is; jr: junior; sr: senior;
    ave: avenue; rd: road; blvd: boulevard; dept: department; approx: approximately;
    inc: inc, incorporated; ltd: limited; corp: corp, corporation; ph.d: p. h. d.; phd: p. h. d.;
    feb: february; apr: april; aug: august; sep: september; sept: september; oct: october;
    nov: november; dec: december; tue: tuesday; tues: tuesday; thu: thursday; thurs: thursday;
    fri: friday
""")
# Words in their own right, unless a number stands beside them.
BESIDE_A_NUMBER = table("""
    jan: january; mar: march; jun: june; jul: july; mon: monday; apt: apartment; vol: volume
""")
# Singular, then plural.
UNITS = table("""
    km: kilometer, kilometers; cm: centimeter, centimeters; mm: millimeter, millimeters;
    kg: kilogram, kilograms; mg: milligram, milligrams; ml: milliliter, milliliters;
    lb: pound, pounds; lbs: pound, pounds; oz: ounce, ounces; ft: foot, feet; mi: mile, miles;
    hr: hour, hours; hrs: hour, hours; min: minute, minutes; mins: minute, minutes;
    sec: second, seconds; mph: mile per hour, miles per hour; gb: gigabyte, gigabytes;
    mb: megabyte, megabytes; km/h: kilometer per hour, kilometers per hour;
    am: a. m., a. m.; pm: p. m., p. m.; °c: degree celsius, degrees celsius;
    °f: degree fahrenheit, degrees fahrenheit; °: degree, degrees; %: percent, percent;
    ¢: cent, cents
""")
ROMAN_NUMERALS = table("""
    II: two, the second; III: three, the third; IV: i. v., four, the fourth; VI: six, the sixth;
    VII: seven, the seventh; VIII: eight, the eighth; IX: nine, the ninth
""")
MONTHS = words("""
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec
""")
# Capitals that the dictionary knows only, or first, as a word.
SPELLED_IN_CAPITALS = words("us it id ai la un eu who ira")

_DOTTED = re.compile(r"(?:\d[\d:]*)?(?:[a-z]\.)+[a-z]")


def is_title(key: str) -> bool:
    return key in TITLES or key in ("e.g", "i.e")


def is_abbreviation(key: str) -> bool:
    """Whether a full stop after this is a part of it."""
    return key in TITLES or key in SHORT_FORMS or _DOTTED.fullmatch(key) is not None
