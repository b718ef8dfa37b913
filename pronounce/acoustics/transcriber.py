"""Writing down speech of any length, where the posteriorgram hears some."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.decoder import Decoder, Decoding, Token
from pronounce.acoustics.encoder import Encoder
from pronounce.acoustics.free_phones import likeliest_phones
from pronounce.acoustics.posteriorgram import Hearing
from pronounce.acoustics.pretrained import WHISPER
from pronounce.acoustics.whisper import BASE_LAYERS
from pronounce.audio.samples import FRAME_SAMPLES, Samples
from pronounce.config import Config
from pronounce.progress import Progress
from pronounce.text.tokens import MAX_LETTERS

FULL_FRAMES = 1500
"""Whisper was trained on speech padded to 30 s."""
PADDING_FRAMES = 300
"""About as accurate as the full length, at a seventh of the cost. With less, it repeats itself."""
FEWEST_FRAMES = 550
PAUSE_FRAMES = 20
FEWEST_SPOKEN_FRAMES = 6
PLAINLY_SPEECH = 8
"""Phones. Noises give five at most, and the decoder can take a weak speaker for noise."""
FRAMES_FOR_A_TOKEN = 4
SPARE_TOKENS = 8
NO_SPEECH_ABOVE = (0.12, 0.42)
"""Where the decoder is sure of none of its words, and where it is sure of them all."""


class HeardWord(NamedTuple):
    text: str
    """With its punctuation."""
    confidence: float


class Transcriber:
    def __init__(self, encoder: Encoder, shipped: Path, config: Config, progress: Progress) -> None:
        """`encoder` is shared if the decoder can read it: heads may be trained on another."""
        fits = encoder.weights == WHISPER and max(encoder.layers) == BASE_LAYERS
        self._encoder = encoder if fits else Encoder(shipped, config, progress)
        self._decoder = Decoder(shipped, config, progress)

    def __call__(self, samples: Samples, hearing: Hearing) -> list[HeardWord]:
        words, spoken = [], hearing.spoken
        for start, end in windows(spoken):
            if (speech := int(spoken[start:end].sum())) >= FEWEST_SPOKEN_FRAMES:
                window = samples[start * FRAME_SAMPLES : end * FRAME_SAMPLES]
                plain = len(likeliest_phones(hearing.phones[start:end])) >= PLAINLY_SPEECH
                most = SPARE_TOKENS + speech // FRAMES_FOR_A_TOKEN
                words += _words(self._tokens(window, most, plainly_speech=plain))
        return words

    def _tokens(self, window: Samples, most: int, plainly_speech: bool) -> list[Token]:
        """More tokens than anyone could say in the time are a loop, which full padding mends."""
        enough = max(len(window) // FRAME_SAMPLES + PADDING_FRAMES, FEWEST_FRAMES)
        for frames in (enough, FULL_FRAMES):
            decoding = self._decoder(self._encoder.padded(window, frames), most)
            if not plainly_speech and _is_noise(decoding):
                return []
            if decoding.ended:
                break
        return decoding.tokens


def windows(spoken: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
    """Frames, parted at the clearest pauses."""
    start, longest = 0, FULL_FRAMES - PADDING_FRAMES
    while len(spoken) - start > longest:
        first = start + longest // 3
        busy = np.convolve(spoken[first : start + longest], np.hanning(PAUSE_FRAMES), "valid")
        yield start, (start := first + len(busy) - 1 - int(busy[::-1].argmin()) + PAUSE_FRAMES // 2)
    yield start, len(spoken)


def _is_noise(decoding: Decoding) -> bool:
    sure = np.mean([word.confidence for word in _words(decoding.tokens)] or [0])
    return bool(decoding.no_speech > np.interp(sure, (0, 1), NO_SPEECH_ABOVE))


def _words(tokens: list[Token]) -> list[HeardWord]:
    words: list[HeardWord] = []
    for text, confidence in tokens:
        if words and not text.startswith(" "):
            last = words.pop()
            text, confidence = last.text + text, last.confidence * confidence
        words.append(HeardWord(text.strip(), confidence))
    return [w for w in words if any(map(str.isalpha, w.text)) and len(w.text) <= MAX_LETTERS]
