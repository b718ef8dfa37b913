"""What is said about the melody, the pauses and the pace. Plain text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from pronounce.scoring.result import Delivery, Remark, Result
from pronounce.wording.counts import counted, listed

if TYPE_CHECKING:
    from pronounce.prosody.lapses import Lapse
    from pronounce.text.script import Word

_WHOLE_TAKE = {
    "flat": "Your voice stays on one note. Go higher on the important words.",
    "choppy": "You stop between the words. Join them, and say each phrase in one breath.",
    "slow": "That was slow. When you know the sounds, try it a little faster.",
    "fast": "That was very fast. Slow down, so that every word is heard.",
}
_ENDINGS = {
    "statement": 'Your voice goes up on "{}", like a question. Let it fall at the end.',
    "yes_no": 'Your voice falls on "{}". In a yes/no question, let it go up at the end.',
    "wh": 'Your voice goes up on "{}". This kind of question usually falls at the end.',
}
_IN_BRIEF = {
    "flat": "the melody",
    "choppy": "joining the words",
    "ending": "the ending",
    "emphasis": "the marked word",
    "pause": "the pause",
    "slow": "the pace",
    "fast": "the pace",
    "fillers": 'not saying "um"',
}


def message(lapse: Lapse, words: Sequence[Word]) -> str:
    if lapse.word is None:
        return _WHOLE_TAKE[lapse.kind]
    word = words[lapse.word].text
    if lapse.sentence:
        return _ENDINGS[lapse.sentence].format(word)
    if lapse.kind == "pause":
        return f'Do not stop after "{word}". Go straight on to "{words[lapse.word + 1].text}".'
    marked = [*takewhile(lambda each: each.emphasised, words[lapse.word :: -1])]
    phrase = " ".join(each.text for each in reversed(marked))
    return f'Make "{phrase}" stand out: say it higher and longer, and the rest more lightly.'


def fillers(count: int) -> str:
    return f'You said "um" or "uh" {count} times. Read the sentence to yourself first.'


def in_brief(remark: Remark) -> str:
    """What to work on."""
    return _IN_BRIEF.get(remark.kind, "the delivery")


def melody_verdict(result: Result) -> str:
    """A short line to stand under the picture."""
    if result.remarks:
        return f"Work on {listed([*dict.fromkeys(map(in_brief, result.remarks))])}."
    if result.delivery is None or result.delivery.pitch_range is None:
        return "Too little voice to judge the melody."
    if result.delivery.words_per_minute is None:
        return "One word may have any melody."
    return "Your melody, pauses and pace are fine."


def figures(delivery: Delivery) -> str:
    pace, pitch_range = delivery.words_per_minute, delivery.pitch_range
    parts = [
        pace and f"{pace} words a minute",
        pitch_range is not None and f"pitch range {counted(round(pitch_range), 'semitone')}",
        pace and counted(delivery.pauses, "pause"),
        delivery.fillers and counted(delivery.fillers, "filler"),
    ]
    return ", ".join(part for part in parts if isinstance(part, str))
