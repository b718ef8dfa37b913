"""Which letters of a word spell which of its phones."""

from heapq import heappop, heappush

from pronounce.text.phones import VOWELS, Sounds
from pronounce.text.tables import table

_SPELLINGS = table("""
    AA: a o al ah ea ow au aw; AE: a au; AH: a e i o u y ou io ia ai ie eo iou eou oo;
    AO: a o au aw al ou oa oo augh ough; AW: ou ow ough au; AY: i y ie igh eigh ei uy ye ai ey;
    EH: e ea a ai ay ie ei; ER: er ir ur or ar ear our yr ure r err urr orr arr ior;
    EY: a ai ay e ea ei ey eigh aigh et ee; IH: i y e a u ui ea ee ie ia;
    IY: e ee ea i y ie ei ey eo; OW: o oa ow oe ou ough eau oh au; OY: oi oy; UH: u oo ou o eu;
    UW: u oo o ou ew ue ui eu ough eau oe; B: b bb; CH: ch tch t c cc; D: d dd; DH: th;
    F: f ff ph gh; G: g gg gh gu x; HH: h wh j; JH: j g dg d dj gg; K: c k ck ch q qu cc x cq;
    L: l ll; M: m mm mb; N: n nn kn gn; NG: ng n; P: p pp; R: r rr wr rh; S: s ss c sc ps z;
    SH: sh t c s ss ch sc sch; T: t tt d th; TH: th; V: v f; W: w wh u; Y: y i j; Z: z zz s ss;
    ZH: s g z j
""")
_BY_FIRST_LETTER = {
    (phone, first): [each for each in usual if each[0] == first]
    for phone, (usual,) in _SPELLINGS.items()
    for first in {each[0] for each in usual}
}
# The cost of phones that often share a letter with a neighbour, as in cute, taxi and table.
_UNWRITTEN = {"Y": 0.9, "W": 0.9, "S": 1.0, "Z": 1.0, "SH": 1.0, "AH": 1.0}


def phone_starts(spelled: str, phones: Sounds) -> list[int]:
    """Where each phone's letters begin."""
    return list(_cheapest(spelled, phones)[1])


def misfit(spelled: str, phones: Sounds) -> float:
    """How strange a spelling this would be for those phones."""
    return _cheapest(spelled, phones)[0]


def _cheapest(spelled: str, phones: Sounds) -> tuple[float, tuple[int, ...]]:
    """Dijkstra's search, deepest first among equals, so that a regular word is a straight walk."""
    queue: list[tuple[float, int, int, tuple[int, ...]]] = [(0.0, 0, 0, ())]
    seen = set()
    while True:
        cost, depth, at, starts = heappop(queue)
        if (depth, at) in seen:
            continue
        seen.add((depth, at))
        letter = spelled[at : at + 1]
        if len(starts) == len(phones):
            if not letter:
                return cost, starts
        else:
            phone, reached = phones[len(starts)], (*starts, at)
            heappush(queue, (cost + _UNWRITTEN.get(phone, 3.0), depth - 1, at, reached))
            if letter:
                odd = 2.0 if (letter in "aeiouy") == (phone in VOWELS) else 4.0
                heappush(queue, (cost + odd, depth - 1, at + 1, reached))
                for usual in _BY_FIRST_LETTER.get((phone, letter), ()):
                    if spelled.startswith(usual, at):
                        heappush(queue, (cost, depth - 1, at + len(usual), reached))
        if letter:  # Silent letters go with the phone before them.
            silent = 2.0 if letter.isalpha() and letter != "e" else 0.5
            heappush(queue, (cost + silent, depth, at + 1, starts))
