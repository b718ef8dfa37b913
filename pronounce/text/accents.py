"""Where General American speakers differ among themselves, so that neither way is an error."""

from collections.abc import Sequence

from pronounce.text.phones import CONSONANTS, VOWELS, Sounds, stresses
from pronounce.text.script import Syllable
from pronounce.text.tables import words

# Their last T is flapped before a vowel: "get it". Others keep it, so "bat is" is not "bad is".
FLAPPED_AT_END = words("it at that what but not get got put let out about lot")

_SWALLOWS_A_STOP = words("P B T D K G M N F V TH DH S Z SH CH JH")
# Made in the same place as the sound that follows, so that only one is heard: "this shop".
_MERGES_INTO = {"S": ("SH",), "Z": ("S", "SH"), "D": ("T",), "T": ("D",), "TH": ("DH",)}
_MERGES_INTO |= {"DH": ("TH",), "V": ("F",)}
# "Did you", "miss you", "ten people", "in case".
_ASSIMILATED = {("T", "Y"): "CH", ("D", "Y"): "JH", ("S", "Y"): "SH", ("Z", "Y"): "ZH"}
_ASSIMILATED |= {("N", "P"): "M", ("N", "B"): "M", ("N", "K"): "NG", ("N", "G"): "NG"}
# The voice stops early before a sound that has none: "big ship", "have to".
_ASSIMILATED |= {
    (voiced, after): voiceless
    for voiced, voiceless in (("B", "P"), ("D", "T"), ("G", "K"), ("V", "F"), ("Z", "S"))
    for after in words("P T K F TH S SH CH") - {voiceless}
}
_SILENT_BETWEEN = {
    *(("N", "D", after) for after in ("Z", "S", "L", "M", "N", "B", "P", "F")),
    *((before, "T", after) for before in "SFK" for after in "LMNBPF"),
    *((before, "T", "S") for before in "FK"),
}
_BEFORE_R = {"IH": "IY", "IY": "IH", "EH": "EY", "AE": "EH", "AO": "OW", "UH": "AO", "UW": "UH"}
_BEFORE_NG = {"IH": "IY", "AE": "EY"}
_MERGED = {"AA": "AO", "AO": "AA"}
_REDUCED = {"AH": "IH", "IH": "AH", "IY": "IH", "EH": "IH", "UW": "AH", "UH": "AH", "OW": "AH"}
_FLAPPED = {"T": "D", "D": "T"}
_AFFRICATED = {"T": "CH", "D": "JH"}


def before_next_word(key: str, sounds: Sounds, next_phone: str) -> list[Sounds]:
    """What else natives make of a word as it runs into the next."""
    *rest, last = sounds
    if not next_phone or not stresses(tuple(rest)):
        return []
    # "Cats sleep" hides an ending too, but in "buses stop" the ending's vowel is still needed.
    merges = last == next_phone or next_phone in _MERGES_INTO.get(last, ())
    is_lost = (  # las' night, don' know, kep' quiet
        key.endswith(("st", "xt", "nd", "n't", "ft", "ct", "pt", "ld"))
        and last in ("T", "D")
        and next_phone in _SWALLOWS_A_STOP
    )
    others = [tuple(rest)] if merges or is_lost else []
    if changed := _ASSIMILATED.get((last, next_phone)):
        others.append((*rest, changed))
    return others


def relaxed(sounds: Sounds) -> list[Sounds]:
    """What natives leave out within a word: hist(o)ry, frien(d)s, exac(t)ly."""
    found = []
    for at in range(2, len(sounds) - 1):
        earlier, phone, later = sounds[:at], sounds[at], sounds[at + 1 :]
        if (earlier[-1], phone, later[0]) in _SILENT_BETWEEN:
            found.append(earlier + later)
        elif earlier[-1] in CONSONANTS and stresses(earlier)[-1:] == [1]:
            consonant, *rest = {"ER0": ("R", *later), "AH0": later}.get(phone, ("",))
            if consonant in {"R", "L", "N"} - {earlier[-1]} and rest and rest[0].endswith("0"):
                found.append((*earlier, consonant, *rest))
    return found


def also_accepted(syllables: Sequence[Syllable], flap_last: bool) -> tuple[str | None, ...]:
    """For each phone, the one other that a native speaker might use there."""
    phones = ["", *(phone for syllable in syllables for phone in syllable.phones), ""]
    stress = [0, *(syllable.stress for syllable in syllables for _ in syllable.phones), 0]
    others = []
    for at in range(1, len(phones) - 1):
        before, phone, after = phones[at - 1 : at + 2]
        if phone in VOWELS:
            reduced = len(syllables) > 1 and stress[at] == 0
            others.append(_vowel(phone, after, reduced))
        else:
            before_weak_vowel = after in VOWELS and stress[at + 1] == 0 if after else flap_last
            others.append(_consonant(before, phone, after, before_weak_vowel))
    return tuple(others)


def _vowel(phone: str, after: str, reduced: bool) -> str | None:
    if after == "R":
        return _BEFORE_R.get(phone)
    if after == "NG" and phone in _BEFORE_NG:
        return _BEFORE_NG[phone]
    if reduced and after and after not in VOWELS and phone in _REDUCED:
        return _REDUCED[phone]
    return _MERGED.get(phone)


def _consonant(before: str, phone: str, after: str, before_weak_vowel: bool) -> str | None:
    if before_weak_vowel and (before in VOWELS or before == "R"):
        return _FLAPPED.get(phone)
    if after == "R":
        return _AFFRICATED.get(phone)
    return "NG" if phone == "N" and after in ("K", "G") else None
