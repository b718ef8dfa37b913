"""A synthetic learner who improves take by take. Only the microphone is pretended."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import numpy as np

from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.audio.soundcard import SoundCard
from pronounce.audio.stretch import stretch
from pronounce.config import MODEL_VOICES, Config
from pronounce.errors import SetupError
from pronounce.practice.controls import Controls
from pronounce.practice.decks import Sentence
from pronounce.practice.engine import Engine
from pronounce.practice.headset import Headset
from pronounce.practice.session import arpabet
from pronounce.scoring.result import WordResult

SLIPS = {"DH": "Z", "TH": "S", "R": "L", "V": "B", "IH": "IY", "AE": "EH", "Z": "S", "W": "V"}
# For each take in turn, how many words are said wrongly and how fast.
TAKES = ((4, 0.75), (2, 0.85), (1, 0.92), (0, 1.0))
BLOCK = SAMPLE_RATE // 20


def slipped(words: list[WordResult], count: int) -> str:
    """The words' phones, with one typical slip in each of up to `count` of them."""
    phones = [arpabet(word) for word in words]
    untouched = list(phones)
    for right, wrong in SLIPS.items():
        for word in list(untouched):
            bare = [phone.rstrip("012") for phone in word]
            if right in bare and len(phones) - len(untouched) < count:
                word[bare.index(right)] = word[bare.index(right)].replace(right, wrong)
                untouched = [other for other in untouched if other is not word]
    return " | ".join(" ".join(word) for word in phones)


class DemoHeadset(Headset):
    block_seconds = BLOCK / SAMPLE_RATE

    def __init__(self, config: Config, engine: Engine, card: SoundCard | None = None) -> None:
        super().__init__(config, card)
        self._engine = engine
        self._tries: Counter[Sentence] = Counter()

    def no_microphone(self) -> None:
        """None is needed."""

    def unplugged(self) -> list[str]:
        return []

    def play(self, clips: list[Samples], controls: Controls, speed: float = 1) -> None:
        with suppress(SetupError):  # the demo is for machines without sound, too
            super().play(clips, controls, speed)

    @contextmanager
    def _microphone(
        self, sentence: Sentence | None, on_overflow: Callable[[], object]
    ) -> Iterator[Iterator[Samples]]:
        if sentence is None:
            with super()._microphone(sentence, on_overflow) as blocks:
                yield blocks
            return
        slips, speed = TAKES[min(self._tries[sentence], len(TAKES) - 1)]
        self._tries[sentence] += 1
        voice = next(voice for voice in MODEL_VOICES if voice != self.config.voice)
        phones = slipped(self._engine.expected(sentence), slips)
        speech = stretch(self._engine.coach.speak(sentence.text, phones, voice), speed)
        with ExitStack() as streams:
            with suppress(SetupError):
                streams.enter_context(self.playing(speech))
            yield self._in_real_time(np.pad(speech, (4 * BLOCK, 0)))

    def _in_real_time(self, speech: Samples) -> Iterator[Samples]:
        while True:
            block, speech = speech[:BLOCK], speech[BLOCK:]
            time.sleep(self.block_seconds)
            yield np.pad(block, (0, BLOCK - len(block)))
