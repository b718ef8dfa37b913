"""Which words are spelled alike and said differently, and what each reading is used for."""

from dataclasses import dataclass, replace
from functools import cache

from pronounce.text.dictionary import DATA, look_up
from pronounce.text.endings import with_s
from pronounce.text.phones import Sounds, main_stresses
from pronounce.text.tables import words

# The noun or adjective is stressed on its first syllable, and the verb later.
_FIRM = words("""
    addict affix attribute commune compress conduct confine conflict conscript console consort
    construct convert convict desert digest entrance extract incense insert insult intercept object
    perfect permit pervert present produce progress project rebel record reject subject suspect
""")
# Natives say the verb either way.
_VERB_VARIES = words("""
    contest contract contrast decrease discharge discount escort implant import imprint increase
    overflow overhaul overlap protest refill refund relay remake replay reprint rerun retake
    rewrite segment survey torment transfer transplant transport update upgrade
""")
# Natives say the noun either way.
_NOUN_VARIES = words("""
    address ally augment combine compound converse defect discard exploit ferment impress incline
    invite recall recoil relapse
""")
STRESS_SHIFTS = _FIRM | _VERB_VARIES | _NOUN_VARIES
# The verb ends like "late", and the noun or adjective like "it".
ATE_WORDS = words("""
    advocate affiliate aggregate alternate animate appropriate approximate articulate associate
    coordinate degenerate delegate deliberate desolate duplicate elaborate estimate graduate
    initiate intimate moderate overestimate postulate precipitate predicate separate subordinate
    syndicate underestimate
""")

_TAGS = {"noun": ("NN",), "adj": ("JJ", "RB"), "verb": ("VB", "VBP"), "past": ("VBD", "VBN")}
_TAGS |= {"nouns": ("NNS",), "verbs": ("VBZ",), "ing": ("VBG",)}
_WITH_S = {"NN": "NNS", "VB": "VBZ"}


@dataclass(frozen=True)
class Sense:
    name: str
    sounds: tuple[Sounds, ...]
    shares: dict[str, float]
    """For each part of speech, the share of its uses that have this sense."""
    cues: frozenset[str] = frozenset()
    """Words that make this sense likelier when they stand near."""


def senses(key: str) -> tuple[Sense, ...]:
    """None for a word that is not a heteronym."""
    if _is_listed(key):
        return _senses(key)
    stem = key[:-2] if key.endswith("sses") else key.removesuffix("s")
    return _plural_senses(stem) if _is_listed(stem) else ()


def _is_listed(key: str) -> bool:
    return key in STRESS_SHIFTS or key in ATE_WORDS or key in _listed()


@cache
def _senses(key: str) -> tuple[Sense, ...]:
    if key in _listed():
        return tuple(map(_parse_sense, _listed()[key]))
    listed = look_up(key)
    if key in ATE_WORDS:
        verb = tuple(dict.fromkeys((*way[:-2], "EY2", "T") for way in listed))
        noun = tuple(dict.fromkeys((*way[:-2], "AH0", "T") for way in listed))
        # The verb keeps every syllable: sep·a·rate.
        verb = tuple(sorted(verb, key=lambda way: -sum(phone[-1].isdigit() for phone in way)))
    else:
        noun = tuple(way for way in listed if main_stresses(way) == (0,))
        verb = tuple(way for way in listed if 0 not in main_stresses(way))
        noun, verb = noun + verb * (key in _NOUN_VARIES), verb + noun * (key in _VERB_VARIES)
    return Sense("noun", noun, _shares("noun adj")), Sense("verb", verb, _shares("verb"))


@cache
def _plural_senses(stem: str) -> tuple[Sense, ...]:
    found = [
        replace(sense, sounds=tuple(map(with_s, sense.sounds)), shares=shares)
        for sense in _senses(stem)
        if (shares := {_WITH_S[t]: share for t, share in sense.shares.items() if t in _WITH_S})
    ]
    return tuple(found)


@cache
def _listed() -> dict[str, list[str]]:
    """Each word's lines, left unparsed until a text has the word in it."""
    listed: dict[str, list[str]] = {}
    text = (DATA / "heteronyms.txt").read_text(encoding="utf-8").replace("\n    ", " ")
    for line in text.splitlines():
        if line and not line.startswith("#"):
            word, _, sense = line.partition("/")
            listed.setdefault(word, []).append(sense)
    return listed


def _parse_sense(line: str) -> Sense:
    name, sounds, uses, cues, *_ = *line.split("|"), ""
    ways = tuple(tuple(way.split()) for way in sounds.split(","))
    return Sense(name.strip(), ways, _shares(uses), words(cues))


def _shares(uses: str) -> dict[str, float]:
    pairs = (use.partition("=") for use in uses.split())
    return {tag: float(share or 1) for kind, _, share in pairs for tag in _TAGS[kind]}
