"""Short forms that are read as other words. The first reading is the usual one."""

import re

from pronounce.text.numbers import MONTHS
from pronounce.text.tables import table

TITLES = table("""
    mr: mister; mrs: missus; ms: ms; dr: doctor, drive; prof: professor; st: saint, street;
    mt: mount; capt: captain; lt: lieutenant; sgt: sergeant; gov: governor; vs: versus;
    lieut: lieutenant; cpl: corporal
""")
SHORT_FORMS = table("""
    etc: et cetera; e.g: e. g., for example; i.e: i. e., that is; jr: junior; sr: senior;
    ave: avenue; rd: road; blvd: boulevard; dept: department; approx: approximately;
    inc: inc, incorporated; ltd: limited; corp: corp, corporation; ph.d: p. h. d.; phd: p. h. d.;
    feb: february; apr: april; aug: august; sep: september; sept: september; oct: october;
    nov: november; dec: december; tue: tuesday; tues: tuesday; thu: thursday; thurs: thursday;
    fri: friday; govt: government; intl: international; misc: miscellaneous, misc; hwy: highway;
    bldg: building; appt: appointment; asap: a. s. a. p., asap; w/o: without; n/a: n. a.;
    wwi: world war one; ww1: world war one; wwii: world war two; ww2: world war two;
    xmas: christmas, x. mas; sq: square; tsp: teaspoon, teaspoons; tbsp: tablespoon, tablespoons;
    pls: please; plz: please; thx: thanks; mgr: manager; qty: quantity; esp: especially, e. s. p.
""")
# Words in their own right, unless a number stands beside them.
BESIDE_A_NUMBER = table("""
    jan: january; mar: march; jun: june; jul: july; mon: monday; wed: wednesday
""")
BEFORE_A_NUMBER = table("""
    apt: apartment; vol: volume; fig: figure; ch: chapter; chap: chapter; pp: pages; pg: page;
    rm: room; ste: suite; ext: extension; tel: telephone; ep: episode; ver: version; rte: route;
    sec: section; para: paragraph; eq: equation; fl: floor; nos: numbers
""")
# These need their full stop too.
DOTTED_BEFORE_A_NUMBER = table("no: number; p: page; art: article; ex: exercise; c: circa")
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTH_NAMES = {name[:length]: name for name in MONTHS for length in (3, None)}
MONTH_NAMES["sept"] = "september"
DAY_NAMES = {name[:length]: name for name in _DAYS for length in (3, None)}
DAY_NAMES |= {"tues": "tuesday", "weds": "wednesday", "thur": "thursday", "thurs": "thursday"}

_DOTTED = re.compile(r"(?:\d[\d:]*)?(?:[a-z]\.)+[a-z]")


def is_title(key: str) -> bool:
    return key in TITLES or key in ("e.g", "i.e")


def is_abbreviation(key: str) -> bool:
    """Whether a full stop after this is a part of it."""
    return key in TITLES or key in SHORT_FORMS or _DOTTED.fullmatch(key) is not None
