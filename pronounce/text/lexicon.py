"""The pronunciations of one plain word, in the dictionary or not."""

from functools import lru_cache

from pronounce.text.dictionary import look_up
from pronounce.text.endings import with_ed, with_s
from pronounce.text.function_words import WEAK_FORMS
from pronounce.text.guess import guess
from pronounce.text.phones import Sounds
from pronounce.text.tables import table

# Where the dictionary's first entry is not the everyday one.
_USUAL = table("""
    a: EY1; an: AE1 N; and: AE1 N D; in: IH1 N; zero: Z IH1 R OW0; every: EH1 V R IY0;
    because: B IH0 K AH1 Z; sometimes: S AH1 M T AY2 M Z; different: D IH1 F R AH0 N T;
    difference: D IH1 F R AH0 N S; putting: P UH1 T IH0 NG; average: AE1 V R IH0 JH;
    report: R IH0 P AO1 R T; require: R IH0 K W AY1 ER0; advice: AH0 D V AY1 S; ear: IH1 R;
    accept: AH0 K S EH1 P T; especially: IH0 S P EH1 SH AH0 L IY0; usual: Y UW1 ZH UW0 AH0 L;
    usually: Y UW1 ZH UW0 AH0 L IY0; lawyer: L OY1 ER0; yours: Y AO1 R Z; psalm: S AA1 M;
    sunday: S AH1 N D EY2; monday: M AH1 N D EY2; tuesday: T UW1 Z D EY2; friday: F R AY1 D EY2;
    wednesday: W EH1 N Z D EY2; thursday: TH ER1 Z D EY2; saturday: S AE1 T ER0 D EY2;
    president: P R EH1 Z IH0 D AH0 N T; bowing: B AW1 IH0 NG; details: D IY1 T EY2 L Z;
    thirty: TH ER1 T IY0; vehicle: V IY1 AH0 K AH0 L; stronger: S T R AO1 NG G ER0;
    saturdays: S AE1 T ER0 D EY2 Z; you're: Y AO1 R
""")

_SUFFIXES = table("""
    'll: AH0 L; 've: AH0 V; 'd: D; 're: ER0; ing: IH0 NG; ness: N AH0 S; less: L AH0 S;
    ful: F AH0 L; ly: L IY0; ment: M AH0 N T
""")
_PREFIXES = table("un: AH0 N; non: N AA2 N; mis: M IH2 S; over: OW2 V ER0; under: AH2 N D ER0")
# Shorter stems are too often accidents of spelling: the dictionary is full of surnames.
_SHORTEST_STEM = 4


@lru_cache(maxsize=8192)
def known(key: str) -> tuple[Sounds, ...]:
    """From the dictionary, or from a word in it by a regular affix."""
    listed = _USUAL.get(key, ()) + look_up(key) + WEAK_FORMS.get(key, ())
    return tuple(dict.fromkeys(map(_tidy, listed))) or _derived(key)


@lru_cache(maxsize=8192)
def pronunciations(key: str) -> tuple[Sounds, ...]:
    if found := known(key):
        return found
    if key.endswith("'s") and key[:-2].strip("'"):
        return tuple(map(with_s, pronunciations(key[:-2])))
    return (guess(key),)


def _tidy(sounds: Sounds) -> Sounds:
    """The dictionary gives some words a stress on their last y: company, thirty."""
    return (*sounds[:-1], "IY0") if sounds[-1] == "IY2" else sounds


def _stem(letters: str) -> tuple[Sounds, ...]:
    return look_up(letters) if len(letters) >= _SHORTEST_STEM else ()


def _verb(letters: str) -> tuple[Sounds, ...]:
    """The stem before -ed or -ing, which may have lost an e or doubled its last letter."""
    doubled = letters[-2:-1] == letters[-1:]
    return _stem(letters + "e") or _stem(letters) or (_stem(letters[:-1]) if doubled else ())


def _derived(key: str) -> tuple[Sounds, ...]:
    if key.endswith("'s") and (stems := look_up(key[:-2])):
        return tuple(map(with_s, stems))
    if key.endswith("s") and not key.endswith("ss") and (stems := _stem(key[:-1])):
        return tuple(map(with_s, stems))
    if key.endswith("ed") and (stems := _verb(key[:-2])):
        return tuple(map(with_ed, stems))
    for suffix, (ending,) in _SUFFIXES.items():
        find = _verb if suffix == "ing" else look_up if suffix[0] == "'" else _stem
        if key.endswith(suffix) and (stems := find(key.removesuffix(suffix))):
            return tuple(stem + ending[stem[-1] == ending[0] :] for stem in stems)
    for prefix, (start,) in _PREFIXES.items():
        if key.startswith(prefix) and (stems := _stem(key.removeprefix(prefix))):
            return tuple(start + stem for stem in stems)
    return ()
