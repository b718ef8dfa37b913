"""Whisper's decoder: the encoder's features in, words out, each with how sure it is."""

import json
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.cache import Cache
from pronounce.acoustics.network import Network
from pronounce.acoustics.pretrained import VOCABULARY, WHISPER
from pronounce.acoustics.whisper import BASE_LAYERS, decoder_weights, in_integers, memory_weights
from pronounce.config import Config
from pronounce.paths import cache_dir
from pronounce.progress import Progress

MEMORY_GRAPH, DECODER_GRAPH = "decoder-memory.onnx", "decoder.onnx"
MEMORY_NAMES = [f"{kind}{layer}" for layer in range(BASE_LAYERS) for kind in ("keys", "values")]
END = 50257
PROMPT = (50258, 50259, 50359, 50363)  # start, English, transcribe, no timestamps
NO_SPEECH = 50362
SPACE = "Ġ"
# No brackets or notes, with which Whisper describes noises and music. No digits, so that it
# spells a number out as it was said.
WRITABLE = re.compile(rf"{SPACE}?[A-Za-z'.,?!-]+")


class Token(NamedTuple):
    text: str
    """With a space in front if it starts a word."""
    confidence: float
    """The probability of these letters, in either case, against any others. 1 for punctuation."""


class Decoding(NamedTuple):
    tokens: list[Token]
    ended: bool
    """Of itself, and not for lack of room."""
    no_speech: float
    """The probability that there was nothing to write."""


class Decoder:
    def __init__(self, graphs: Path, config: Config, progress: Progress) -> None:
        vocabulary = json.loads(VOCABULARY.fetch(config, progress).read_bytes())
        writable = [*filter(WRITABLE.fullmatch, vocabulary)]
        self._numbers = np.array([*(vocabulary[spelling] for spelling in writable), END])
        self._spellings = [*(spelling.replace(SPACE, " ") for spelling in writable), ""]
        kinds: dict[str, int] = {"": 0}
        letters = (spelling.lower().strip(" '.,?!-") for spelling in self._spellings)
        self._letters = np.array([kinds.setdefault(each, len(kinds)) for each in letters])

        file, kept = WHISPER.fetch(config, progress), Cache(cache_dir() / "weights")
        memory = kept.get(("memory", WHISPER.sha256), lambda: in_integers(memory_weights(file)))
        weights = kept.get(("decoder", WHISPER.sha256), lambda: in_integers(decoder_weights(file)))
        self._positions = weights.pop("positions")
        self._embeddings = weights["vocabulary.weight"]
        self._scales = weights["vocabulary.weight.scale"]
        self._memory = Network(graphs / MEMORY_GRAPH, memory)
        self._step = Network(graphs / DECODER_GRAPH, weights)

    def __call__(self, features: NDArray[np.float32], most_tokens: int) -> Decoding:
        """The likeliest token each time."""
        feed = self.listening_to(features)
        opening, *_, logits = map(feed, PROMPT)
        no_speech, tokens = float(_softmax(opening)[NO_SPEECH]), list[Token]()
        while len(tokens) < min(most_tokens, len(self._positions) - len(PROMPT)):
            odds = _softmax(logits[self._numbers])
            best = int(odds.argmax())
            if self._numbers[best] == END:
                return Decoding(tokens, True, no_speech)
            letters = self._letters[best]
            share = (
                odds[self._letters == letters].sum() / odds[self._letters > 0].sum()
                if letters
                else 1
            )
            tokens.append(Token(self._spellings[best], float(share)))
            logits = feed(int(self._numbers[best]))
        return Decoding(tokens, False, no_speech)

    def listening_to(self, features: NDArray[np.float32]) -> Callable[[int], NDArray[np.float32]]:
        """A function that takes one token after another, and gives the logits of the next."""
        width = len(self._embeddings)
        speech = self._memory(features=np.ascontiguousarray(features[:, -width:]))
        memory = dict(zip(MEMORY_NAMES, speech, strict=True))
        past = np.empty((len(self._positions), BASE_LAYERS, 2 * width), np.float32)
        places = count()

        def feed(token: int) -> NDArray[np.float32]:
            at = next(places)
            embedded = self._embeddings[:, token] * self._scales[token] + self._positions[at]
            logits, past[at] = self._step(token=embedded[None], past=past[:at], **memory)
            return logits

        return feed


def _softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    odds: NDArray[np.float32] = np.exp(logits - logits.max())
    odds /= odds.sum()
    return odds
