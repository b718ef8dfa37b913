"""A word's part of speech, by a small network that tools/train_tagger.py distils from spaCy's.

One LSTM reads up to the word and another back to it. The word is judged twice, as itself and
hidden, since the teacher is often wrong on heteronyms and seldom on the plain words in their place.
"""

from collections.abc import Collection, Container, Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pronounce.text.dictionary import DATA
from pronounce.text.tokens import Token

TAGS = ("NN", "NNS", "VB", "VBP", "VBZ", "VBD", "VBN", "VBG", "JJ", "RB", "other")
EDGE, HIDDEN, UNKNOWN = "<edge>", "<hidden>", "<unknown>"
WEIGHTS = DATA / "tagger.npz"
HIDDEN_SHARE = 0.4

Floats = NDArray[np.float32]


def symbol_for(key: str, vocabulary: Container[str]) -> str:
    """A rare word is known by its ending."""
    if key in vocabulary:
        return key
    ending = "-0" if key[-1:].isdigit() else f"-{key[-2:]}"
    return ending if ending in vocabulary else UNKNOWN


def tag_chances(tokens: Sequence[Token], at: int, among: Collection[str]) -> dict[str, float]:
    weights, rows = _network()

    def embedded(keys: Iterable[str]) -> Floats:
        chosen = [rows[symbol_for(key, rows)] for key in keys]
        return weights["embeddings"][chosen] * weights["scale"]

    symbols = [[each for each in (token.key, token.pause) if each] for token in tokens]
    before = [EDGE, *(each for word in symbols[:at] for each in word)]
    after = [*(each for word in symbols[at:] for each in word), EDGE][:0:-1]
    context = np.concatenate([_read("left", embedded(before)), _read("right", embedded(after))])
    inner = weights["context"] @ context + embedded([tokens[at].key, HIDDEN]) @ weights["word"].T
    logits = np.maximum(inner + weights["inner_bias"], 0) @ weights["tags"].T + weights["tags_bias"]
    mixed = (1 - HIDDEN_SHARE) * logits[0] + HIDDEN_SHARE * logits[1]
    chances = np.exp(mixed - mixed.max()).tolist()
    total = sum(chances[TAGS.index(tag)] for tag in among)
    return {tag: chances[TAGS.index(tag)] / total for tag in among}


def _read(side: str, inputs: Floats) -> Floats:
    """An LSTM's last state. Its gates are stored halved, so that one tanh serves for them all."""
    weights = _network()[0]
    recurrent = weights[f"{side}_recurrent"]
    size = recurrent.shape[1]
    state = cell = np.zeros(size, np.float32)
    for step in inputs @ weights[f"{side}_input"].T + weights[f"{side}_bias"]:
        squashed = np.tanh(step + recurrent @ state)
        gates = squashed * 0.5 + 0.5
        cell = gates[size : 2 * size] * cell + gates[:size] * squashed[2 * size : 3 * size]
        state = gates[3 * size :] * np.tanh(cell)
    return state


@cache
def _network() -> tuple[dict[str, Floats], dict[str, int]]:
    with np.load(WEIGHTS) as stored:
        weights = dict(stored)
    vocabulary = weights.pop("vocabulary").tobytes().decode().split("\n")
    for name in weights.keys() - {"embeddings"}:
        weights[name] = weights[name].astype(np.float32)
    return weights, {symbol: row for row, symbol in enumerate(vocabulary)}
