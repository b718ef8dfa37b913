"""Label native speech with tied triphone states, by pocketsphinx's forced alignment."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from pronounce.audio.files import read_audio
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.text import read_script
from pronounce.text.phones import PHONES

STEPS_PER_SECOND = 100


@dataclass(frozen=True)
class LabelledWord:
    text: str
    start: int
    phones: tuple[str, ...]
    phone_ends: tuple[int, ...]

    @property
    def end(self) -> int:
        return self.phone_ends[-1]


@dataclass(frozen=True)
class Labels:
    """A recording's words, and the state of each 10 ms step."""

    words: tuple[LabelledWord, ...]
    states: tuple[int, ...]


@cache
def _decoder() -> Any:
    from pocketsphinx import Decoder

    return Decoder(samprate=SAMPLE_RATE, bestpath=False, lm=None, loglevel="FATAL")


def label(audio: str, text: str) -> Labels | None:
    """None if the text does not fit the audio."""
    decoder = _decoder()
    spellings = re.findall(r"[a-z]+(?:'[a-z]+)?", text.lower())
    for spelling in spellings:
        if decoder.lookup_word(spelling) is None:
            (guessed,) = read_script(spelling).words
            decoder.add_word(spelling, " ".join(guessed.pronunciations[0].phones), update=False)
    pcm = (read_audio(audio).clip(-1, 1) * 32767).astype(np.int16).tobytes()

    def decode() -> None:
        decoder.start_utt()
        decoder.process_raw(pcm, full_utt=True)
        decoder.end_utt()

    decoder.reinit_feat()  # or its noise estimate carries over from the last recording
    try:
        decoder.set_align_text(" ".join(spellings))
        decode()
        decoder.set_alignment()
        decode()
    except RuntimeError:
        return None
    words, states = [], []
    for word in decoder.get_alignment():
        phones, ends = [], []
        for phone in word:
            phones.append(phone.name)
            ends.append(phone.start + phone.duration)
            for state in phone:
                states += [int(state.name)] * state.duration
        if phones[0] in PHONES:
            spelling = word.name.partition("(")[0]
            words.append(LabelledWord(spelling, word.start, tuple(phones), tuple(ends)))
    return Labels(tuple(words), tuple(states)) if words else None
