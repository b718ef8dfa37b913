"""A model's reading that is fit to copy: each sentence is said until it passes as a take would."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from pronounce.acoustics.cache import Arrays
from pronounce.acoustics.carrier import Carrier
from pronounce.acoustics.speech import Acoustics
from pronounce.acoustics.voices import PLAIN, SENTENCE_GAP, Style
from pronounce.audio.samples import Samples
from pronounce.prosody import shaping
from pronounce.prosody.phrasing import sentences
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.done import distance, faults
from pronounce.scoring.model_reading import read_aloud
from pronounce.scoring.result import Result
from pronounce.text.script import Script
from pronounce.text.voice_symbols import voice_symbols

Judge: TypeAlias = Callable[[Attempt, Sequence[str]], Result]

CHECKING_SCORERS = ("rater", "ddsupport")
"""Those that decide Done by default. No plugin can hold up the model, or change it."""

_SAY_IT = Carrier("sˈeɪ ɪt, ", ", plˈiːz.")  # "Say it, ..., please."
_COMES_NEXT = Carrier("ðə wˈɜːd, ", ", kˈʌmz nˈɛkst.")  # "The word, ..., comes next."
# Next to a pause, a sound like z or ð often loses its voice. These two leave none on one side.
_JOINED = Carrier("sˈeɪ ðə ", ", plˈiːz.")  # "Say the ..., please."
_RUN_ON = Carrier("sˈeɪ ɪt, ", " ɐɡˈɛn.")  # "Say it, ... again."
_LEAD_IN = Carrier(_SAY_IT.before)
WORD_STYLES = (
    Style(1.3, _SAY_IT),
    Style(1.2, _COMES_NEXT),
    Style(1.35, _RUN_ON),
    Style(1, _SAY_IT),
    Style(1.25, _JOINED),
    Style(1, _LEAD_IN),
    PLAIN,
)
SENTENCE_STYLES = (PLAIN, Style(1.1, _LEAD_IN), Style(1.15), Style(1.1, _SAY_IT))
CLEAR_BELOW = 0.2
"""A word alone is worth another try until no syllable differs by more than this."""
MOST_WORDS_SAID = 100
"""For one sentence, over all of a voice's tries, so that an endless one is said only once."""


@dataclass(frozen=True, eq=False)
class CheckedReading:
    samples: Samples
    passed: bool
    """If not, this is the best of the tries."""
    doubtful: tuple[str, ...] = ()
    """The words that were faulted in it."""


class _Try(NamedTuple):
    samples: Samples
    result: Result

    @property
    def difference(self) -> float:
        words = self.result.words
        return max(syllable.difference or 0 for word in words for syllable in word.syllables)

    def shortfall(self) -> tuple[float, ...]:
        result = self.result
        away = distance(result) or 0
        return not result.done, result.status != "ok", faults(result), self.difference + away


class _UncheckableError(Exception):
    """A scorer is broken. That says nothing of the reading, so no outcome is kept."""


class ReadingChecker:
    def __init__(self, acoustics: Acoustics, judge: Judge, judge_id: object) -> None:
        """`judge_id` changes whenever the judge's verdicts would."""
        self._acoustics, self._judge, self._judge_id = acoustics, judge, judge_id

    def read(self, script: Script, voices: Sequence[str]) -> CheckedReading:
        """All in one voice: the first, unless it fails and another passes throughout."""
        reading = self._in_voice(script, voices[0])
        for voice in voices[1:]:
            if not reading.passed and self._passes_throughout(script, voice):
                reading = self._in_voice(script, voice)
        return reading

    def _passes_throughout(self, script: Script, voice: str) -> bool:
        if not all(self._kept(sentence, voice).passed for sentence in _sentences(script)):
            return False
        whole = Attempt(self._acoustics, self._in_voice(script, voice).samples, script)
        return self._judge(whole, CHECKING_SCORERS).done

    def _in_voice(self, script: Script, voice: str) -> CheckedReading:
        parts = [self._kept(sentence, voice) for sentence in _sentences(script)]
        return CheckedReading(
            np.concatenate([each for part in parts for each in (SENTENCE_GAP, part.samples)][1:]),
            all(part.passed for part in parts),
            tuple(dict.fromkeys(word for part in parts for word in part.doubtful)),
        )

    def _kept(self, sentence: Script, voice: str) -> CheckedReading:
        def choose() -> Arrays:
            samples, result = self._best(sentence, voice)
            return {
                "audio": np.rint(samples * 32768).astype(np.int16),
                "passed": np.array([result.done]),
                "faulted": np.array([word.status != "ok" for word in result.words]),
            }

        way = voice, _styles(sentence), voice_symbols(sentence), shaping.VERSION
        try:
            kept = self._acoustics.cache.get((self._judge_id, sentence.words, way), choose)
        except _UncheckableError:
            first = read_aloud(self._acoustics, sentence, voice, _styles(sentence)[0])
            return CheckedReading(first, passed=False)
        return CheckedReading(
            kept["audio"].astype(np.float32) / np.float32(32768),
            bool(kept["passed"][0]),
            tuple(sentence.words[at].text for at in np.flatnonzero(kept["faulted"])),
        )

    def _best(self, sentence: Script, voice: str) -> _Try:
        tries: list[_Try] = []
        for style in _styles(sentence)[: max(1, MOST_WORDS_SAID // len(sentence.words))]:
            samples = read_aloud(self._acoustics, sentence, voice, style)
            result = self._judge(Attempt(self._acoustics, samples, sentence), CHECKING_SCORERS)
            if result.failed:
                raise _UncheckableError
            tries.append(_Try(samples, result))
            if result.done and (len(sentence.words) > 1 or tries[-1].difference < CLEAR_BELOW):
                break
        return min(tries, key=_Try.shortfall)


def _styles(sentence: Script) -> tuple[Style, ...]:
    if len(sentence.words) > 1:
        return SENTENCE_STYLES
    if sentence.words[0].pronunciations[0].phones[0] == "Z":
        return tuple(sorted(WORD_STYLES, key=lambda style: style.carrier != _JOINED))
    return WORD_STYLES


def _sentences(script: Script) -> Iterator[Script]:
    for sentence in sentences(script.words):
        words = script.words[sentence.words.start : sentence.words.stop]
        yield Script(" ".join(word.text + word.pause for word in words), words)
