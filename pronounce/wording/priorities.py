"""What one speaker should work on first, drawn from any number of takes. Plain text."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pronounce.scoring.result import Result, SyllableResult, WordResult, worst_phone
from pronounce.text.ipa import sound_of
from pronounce.wording.counts import listed
from pronounce.wording.sounds import phone_and_stress, sound_name
from pronounce.wording.tips import tip
from pronounce.wording.words import insertion_tip, stress_tip

SHOWN = 3
_EXAMPLES = 3


class Priority(NamedTuple):
    title: str
    advice: str


class SoundTry(NamedTuple):
    sound: str
    word: str
    score: float | None
    missed: bool
    tip: str | None


def sound_tries(result: Result) -> Iterator[SoundTry]:
    """Every sound that was judged. A flagged syllable is held against its worst one."""
    for word in judged_words(result):
        for syllable in word.syllables:
            is_missed = syllable.flagged and syllable.phones and not _only_stress(word, syllable)
            worst = worst_phone(syllable.phones) if is_missed else None
            for phone in syllable.phones:
                sound = sound_of(phone.expected, syllable.stress)
                yield SoundTry(sound, word.text, phone.score, phone is worst, syllable.tip)


def judged_words(result: Result) -> list[WordResult]:
    words = result.words if result.status == "ok" else []
    return [word for word in words if word.status != "omitted" and not word.guessed]


def _how_to_say(sound: str) -> str:
    phone, stress = phone_and_stress(sound)
    return tip(phone, None, stress=stress)


def quoted(words: Counter[str]) -> str:
    return listed([f"“{word}”" for word, _ in words.most_common(_EXAMPLES)])


@dataclass
class _Fault:
    words: Counter[str] = field(default_factory=Counter)
    advice: Counter[str] = field(default_factory=Counter)
    lowest: float = 100

    @property
    def urgency(self) -> tuple[int, float]:
        return self.advice.total(), -self.lowest

    def add(self, advice: str, word: str | None, score: float | None = None) -> None:
        self.advice[advice] += 1
        self.lowest = min(self.lowest, score or 0)
        if word:
            self.words[word] += 1

    def priority(self, title: str) -> Priority:
        [(advice, _)] = self.advice.most_common(1)
        return Priority(f"{title} {quoted(self.words)}" if self.words else title, advice)


class Priorities:
    """The commonest faults come first, and then the sounds that are weak but not flagged."""

    def __init__(self) -> None:
        self._faults: dict[str, _Fault] = defaultdict(_Fault)
        self._weak: dict[str, _Fault] = defaultdict(_Fault)

    def add(self, result: Result) -> None:
        for title, advice, word in (*_unusable(result), *_slips(result)):
            self._faults[title].add(advice, word)
        tries = list(sound_tries(result))
        for one in tries:
            if one.missed:
                advice = one.tip or _how_to_say(one.sound)
                self._faults[_title(one.sound)].add(advice, one.word, one.score)
        for sound in result.focus:
            if own := [one for one in tries if one.sound == sound]:
                weakest = min(own, key=lambda one: one.score or 0)
                self._weak[_title(sound)].add(_how_to_say(sound), weakest.word, weakest.score)

    def first(self) -> list[Priority]:
        ranked: dict[str, _Fault] = {}
        for faults in (self._faults, self._weak):
            for title in sorted(faults, key=lambda title: faults[title].urgency, reverse=True):
                ranked.setdefault(title, faults[title])
        return [fault.priority(title) for title, fault in list(ranked.items())[:SHOWN]]


def _title(sound: str) -> str:
    return f"The sound /{sound_name(sound)}/ in"


def _unusable(result: Result) -> Iterator[tuple[str, str, None]]:
    if result.status == "no_speech":
        yield "A clear recording", "No speech was heard. Move closer to the microphone.", None
    if result.status == "off_script":
        yield "The right text", "A recording did not sound like its text. Read it again.", None
    for notice in result.notices:
        yield "A clear recording", notice.message, None


def _slips(result: Result) -> Iterator[tuple[str, str, str | None]]:
    if result.status != "ok":
        return
    for word in result.words:
        if word.status == "omitted":
            yield "Missing words, like", "Say every word, to the end of the text.", word.text
        elif not word.guessed and (advice := stress_tip(word)):
            yield "The stress in", f"{word.text}: {advice}", word.text
    for insertion in result.insertions:
        if insertion.kind == "word":
            yield "Extra words", insertion_tip(insertion, result.words), None


def _only_stress(word: WordResult, syllable: SyllableResult) -> bool:
    """Whether its sounds were right, so that it is flagged for the stress alone."""
    are_right = all(p.heard == p.expected and not p.added for p in syllable.phones)
    return are_right and stress_tip(word) is not None
