"""The pronunciations of one plain word, in the dictionary or not."""

from functools import lru_cache

from pronounce.text.accents import relaxed
from pronounce.text.dictionary import is_unconfirmed, look_up
from pronounce.text.endings import with_ed, with_s
from pronounce.text.function_words import WEAK_FORMS
from pronounce.text.guess import guesses, is_pinyin
from pronounce.text.heteronym_list import senses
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
    saturdays: S AE1 T ER0 D EY2 Z; you're: Y AO1 R; youtube: Y UW1 T UW2 B; cafe: K AE0 F EY1
""")

# Another word, or none, without the accent.
ACCENTED = table("""
    rosé: R OW0 Z EY1; pâté: P AA0 T EY1, P AE0 T EY1; paté: P AA0 T EY1, P AE0 T EY1;
    résumé: R EH1 Z AH0 M EY2, R EH2 Z AH0 M EY1; resumé: R EH1 Z AH0 M EY2, R EH2 Z AH0 M EY1;
    exposé: EH2 K S P OW0 Z EY1; lamé: L AA0 M EY1, L AE0 M EY1; saké: S AA1 K IY0, S AA1 K EY0;
    maté: M AA1 T EY0; piqué: P IY0 K EY1; chargé: SH AA0 R ZH EY1; curé: K Y UH0 R EY1;
    divorcé: D IH0 V AO2 R S EY1; glacé: G L AE0 S EY1;
    blessèd: B L EH1 S IH0 D; learnèd: L ER1 N IH0 D; agèd: EY1 JH IH0 D; à: AA1; olé: OW0 L EY1;
    colón: K OW0 L OW1 N; crème: K R EH1 M, K R IY1 M; piña: P IY1 N Y AH0; niño: N IY1 N Y OW0;
    niña: N IY1 N Y AH0; señor: S EY0 N Y AO1 R; josé: HH OW0 Z EY1, HH OW0 S EY1;
    pokémon: P OW1 K IY0 M AA2 N, P OW1 K EY0 M AA2 N; brûlée: B R UW0 L EY1; frappé: F R AE0 P EY1
""")
# Before a hyphen: re-sign.
JOINED = table("""
    re-: R IY2; de-: D IY2; pre-: P R IY2; co-: K OW2; bi-: B AY2; tri-: T R AY2; un-: AH2 N;
    a-: AH0, EY1; mis-: M IH2 S; dis-: D IH2 S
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
    if key in ACCENTED or key in JOINED:
        return (ACCENTED | JOINED)[key]
    if key.endswith("in'") and (full := known(f"{key[:-1]}g")):
        return (*((*sounds[:-1], "N") for sounds in full), *full)
    by_sense = tuple(sounds for sense in senses(key) for sounds in sense.sounds)
    listed = by_sense or _USUAL.get(key, ()) + look_up(key) + WEAK_FORMS.get(key, ())
    return tuple(dict.fromkeys(map(_tidy, listed))) or _derived(key)


@lru_cache(maxsize=8192)
def is_guess(key: str) -> bool:
    """Whether no two sources agree on how it is said."""
    if key in _USUAL or key.endswith(("in'", ".")) or senses(key):
        return not known(key)
    stem = key.removesuffix("'s")
    return not known(key) or is_unconfirmed(key) or is_unconfirmed(stem) or is_pinyin(stem)


def is_unlisted(key: str) -> bool:
    """Stricter than `is_guess`, for a word that is not written as a name.

    A name is said as its owner says it. Any other word is said as its entry or its spelling has it.
    """
    return is_guess(key) and (not known(key) or is_pinyin(key.removesuffix("'s")))


@lru_cache(maxsize=8192)
def pronunciations(key: str) -> tuple[Sounds, ...]:
    found = known(key)
    if not is_guess(key):
        return found + tuple(each for sounds in found[:2] for each in relaxed(sounds))
    if key.endswith("'s") and key[:-2].strip("'"):
        return tuple(map(with_s, pronunciations(key[:-2])))
    return guesses(key, found)


def _tidy(sounds: Sounds) -> Sounds:
    """The dictionary gives some words a stress on their last y: company, thirty."""
    return (*sounds[:-1], "IY0") if sounds[-1] == "IY2" else sounds


def _stem(letters: str) -> tuple[Sounds, ...]:
    is_sure = len(letters) >= _SHORTEST_STEM and not is_unconfirmed(letters)
    return look_up(letters) if is_sure else ()


def _verb(letters: str) -> tuple[Sounds, ...]:
    """The stem before -ed or -ing, which may have lost an e or doubled its last letter."""
    doubled = letters[-2:-1] == letters[-1:]
    return _stem(letters + "e") or _stem(letters) or (_stem(letters[:-1]) if doubled else ())


def _derived(key: str) -> tuple[Sounds, ...]:
    if key.endswith("'s") and (stems := known(key[:-2])):
        return tuple(map(with_s, stems))
    if key.endswith("s") and key[:-1] in ACCENTED:
        return tuple(map(with_s, ACCENTED[key[:-1]]))
    if key.endswith("ies") and (stems := _stem(f"{key[:-3]}y")):
        return tuple(map(with_s, stems))
    if key.endswith("in") and len(key) > 5 and look_up(f"{key}g") and _verb(key[:-2]):
        return known(f"{key}'")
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
