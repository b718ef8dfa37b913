"""Which letters of a word spell which of its phones."""

import math

from pronounce.text.phones import VOWELS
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
# Phones that often share a letter with a neighbour, as in cute, taxi and table.
_OFTEN_UNWRITTEN = ("Y", "W", "S", "Z", "SH", "AH")


def phone_starts(spelled: str, phones: tuple[str, ...]) -> list[int]:
    """Where each phone's letters begin, by the cheapest alignment."""
    # For each count of letters used: the least cost, and the starts that reach it.
    best: list[tuple[float, list[int]]] = [(2.0 * used, []) for used in range(len(spelled) + 1)]
    for phone in phones:
        unwritten = 1.0 if phone in _OFTEN_UNWRITTEN else 3.0
        reached: list[tuple[float, list[int]]] = [(math.inf, [])] * len(best)
        for at, (cost, starts) in enumerate(best):
            steps = [(0, unwritten)]
            if at < len(spelled):
                steps.append((1, 2.0 if (spelled[at] in "aeiouy") == (phone in VOWELS) else 4.0))
                (usual,) = _SPELLINGS[phone]
                steps += [(len(each), 0.0) for each in usual if spelled.startswith(each, at)]
            for length, extra in steps:
                if cost + extra < reached[at + length][0]:
                    reached[at + length] = (cost + extra, [*starts, at])
        # Silent letters go with the phone before them.
        for at, letter in enumerate(spelled):
            cost = reached[at][0] + (2.0 if letter.isalpha() and letter != "e" else 0.5)
            if cost < reached[at + 1][0]:
                reached[at + 1] = (cost, reached[at][1])
        best = reached
    return best[-1][1]
