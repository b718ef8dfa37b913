"""Words spelled alike and said differently: the neighbours choose which the voices say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pronounce.text.function_words import (
    DETERMINERS,
    FORMS_OF_BE,
    FORMS_OF_HAVE,
    MODALS,
    PREPOSITIONS,
    SUBJECTS,
)
from pronounce.text.phones import Sounds, stresses
from pronounce.text.tables import table, words

_ADVERBS = words("not never always often usually also just still really already ever both all")
_OBJECTS = DETERMINERS | words("me him us them it you that")
_ASKS_FOR_VERB = MODALS | SUBJECTS | words("to please people")
_PAST = words("yesterday ago last was were had said told once already")


@dataclass(frozen=True)
class Context:
    earlier: Sequence[str]
    """The words before it in its clause, without adverbs such as "never"."""
    later: Sequence[str]
    """The words after it in its clause."""

    @property
    def before(self) -> str:
        return next((word for word in reversed(self.earlier) if word not in _ADVERBS), "")

    @property
    def after(self) -> str:
        return self.later[0] if self.later else ""

    def has(self, cues: frozenset[str]) -> bool:
        return not cues.isdisjoint([*self.earlier, *self.later])


def _is_verb(context: Context) -> bool:
    if context.before in _ASKS_FOR_VERB:
        return True
    if context.before in DETERMINERS | PREPOSITIONS | FORMS_OF_BE:
        return False
    return context.after in _OBJECTS - {"that", "you"} or (
        not context.before and context.after not in FORMS_OF_BE | {"", "of"}
    )


def _is_past_read(context: Context) -> bool:
    before, opening = context.before, context.earlier[0] if context.earlier else ""
    if before in MODALS | DETERMINERS | {"", "to", "please"}:
        return False
    if before in FORMS_OF_HAVE | FORMS_OF_BE:
        return True
    if not MODALS.isdisjoint(context.earlier[-3:]):
        return False
    return opening in FORMS_OF_HAVE or before in ("he", "she") or context.has(_PAST)


def _is_live_as_in_alive(context: Context) -> bool:
    return (
        context.before in DETERMINERS | FORMS_OF_BE | PREPOSITIONS | words("go goes went")
        or context.after in words("music show concert stream broadcast band audience television tv")
        or not words("broadcast streamed played perform performed").isdisjoint(context.earlier)
    )


def _is_plural_of_life(context: Context) -> bool:
    cues = DETERMINERS | PREPOSITIONS | words("many save saves saved nine daily own busy")
    return context.before in cues or context.before.endswith("'s") or context.after == "of"


def _is_the_metal(context: Context) -> bool:
    return not _is_verb(context) and (
        context.before in ("of", "contains", "like")
        or context.after in words("pipe pipes paint poisoning pencil weight is")
    )


def _is_to_close(context: Context) -> bool:
    if context.before in _ASKS_FOR_VERB:
        return True
    if context.before in DETERMINERS | FORMS_OF_BE or context.after in ("to", "by"):
        return False
    return context.after in _OBJECTS | words("at on down early for") or not context.has(_NEAR)


_NEAR = words("very so too how get got stay come came keep live friend friends call look stand")
Rule = Callable[[Context], bool]
# When to say the second of the word's two pronunciations below.
_RULES: dict[str, Rule] = {
    "read": _is_past_read,
    "live": _is_live_as_in_alive,
    "lives": _is_plural_of_life,
    "lead": _is_the_metal,
    "close": _is_to_close,
    "wind": lambda c: c.after in ("up", "down") or (_is_verb(c) and c.after in _OBJECTS | {""}),
    "winds": lambda c: c.after in words("up down through along around its"),
    "wound": lambda c: c.after in words("up down through around the its"),
    "tear": lambda c: c.has(words("eye eyes cheek shed cry cried wiped rolled gas")),
    "tears": lambda c: c.before in SUBJECTS or c.after in words("up open the it apart easily"),
    "bow": lambda c: _is_verb(c) or c.has(words("take took ship boat audience")),
    "bass": lambda c: c.has(words("fish fishing caught sea lake grilled")),
    "dove": lambda c: c.before in SUBJECTS or c.after in words("into in off under"),
    "minute": lambda c: c.after in words("detail details amount amounts particles"),
    "used": lambda c: c.after == "to" and c.before not in words("is are be been"),
}
_PAIRS = table("""
    read: R IY1 D, R EH1 D; live: L IH1 V, L AY1 V; lives: L IH1 V Z, L AY1 V Z;
    lead: L IY1 D, L EH1 D; close: K L OW1 S, K L OW1 Z; wind: W IH1 N D, W AY1 N D;
    winds: W IH1 N D Z, W AY1 N D Z; wound: W UW1 N D, W AW1 N D; tear: T EH1 R, T IH1 R;
    tears: T IH1 R Z, T EH1 R Z; bow: B OW1, B AW1; bass: B EY1 S, B AE1 S;
    dove: D AH1 V, D OW1 V; minute: M IH1 N AH0 T, M AY0 N UW1 T; used: Y UW1 Z D, Y UW1 S T;
    use: Y UW1 S, Y UW1 Z; uses: Y UW1 S IH0 Z, Y UW1 Z IH0 Z;
    excuse: IH0 K S K Y UW1 S, IH0 K S K Y UW1 Z; abuse: AH0 B Y UW1 S, AH0 B Y UW1 Z;
    resume: R EH1 Z AH0 M EY2, R IH0 Z UW1 M
""")
# The noun or adjective is stressed on its first syllable and the verb later.
_STRESS_SHIFTS = words("""
    record present object subject project produce progress permit conduct conflict contract
    contrast convert convict desert export import increase decrease insult perfect protest rebel
    refund reject suspect survey transfer transport upgrade extract compound content discount
    address
""")
# The verb ends like "late", and the noun or adjective like "it".
_ATE_WORDS = words("""
    separate estimate graduate associate alternate appropriate approximate advocate delegate
    deliberate duplicate elaborate moderate coordinate intimate
""")
_NOUNS_AND_VERBS = _STRESS_SHIFTS | _ATE_WORDS


def is_heteronym(key: str) -> bool:
    return key in _PAIRS or not _NOUNS_AND_VERBS.isdisjoint((key, key.removesuffix("s")))


def choose(key: str, listed: Sequence[Sounds], context: Context) -> Sounds:
    """The pronunciation of a heteronym that fits its place."""
    if key in _PAIRS:
        return _PAIRS[key][_RULES.get(key, _is_verb)(context)]
    verb = _is_verb(context)
    if key.removesuffix("s") in _ATE_WORDS:
        return max(listed, key=lambda sounds: (stresses(sounds)[-1] > 0) == verb)
    verb = verb or (key == "content" and context.before in FORMS_OF_BE)
    return max(listed, key=lambda sounds: (stresses(sounds)[0] != 1) == verb)
