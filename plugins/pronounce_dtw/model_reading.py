"""The model's posteriorgram straight from the phones, so that nobody has to say a new sentence."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pronounce.plugin import PHONES, SILENCE, Attempt, Network
from pronounce_dtw.settings import DtwSettings
from pronounce_dtw.sparse import Sparse, compact

PARTS = 3
"""Each phone has a beginning, a middle and an end."""
REACH = 4
"""How many phones to either side the network looks."""
BLOCK_PHONES = 100
PAUSE_FRAMES = 12

_COLUMNS = {phone: column for column, phone in enumerate(PHONES)}


def spelled_out(attempt: Attempt) -> tuple[NDArray[np.int64], list[int]]:
    """A row for each phone or pause: column, stress, place in the word. Also the phones' rows."""
    phones, words = attempt.alignment.phones, attempt.script.words
    rows, places = [(SILENCE, 0, 0)], []
    for at, phone in enumerate(phones):
        first = at == 0 or phones[at - 1].word != phone.word
        last = at + 1 == len(phones) or phones[at + 1].word != phone.word
        places.append(len(rows))
        rows.append((_COLUMNS[phone.phone], phone.stress, first + 2 * last))
        if last and (words[phone.word].pause or at + 1 == len(phones)):
            rows.append((SILENCE, 0, 0))
    return np.array(rows), places


def model_reading(attempt: Attempt, network: Network, settings: DtwSettings) -> tuple[Sparse, int]:
    """As natives would say the words whose sounds are known, and for how long they would pause."""
    rows, places = spelled_out(attempt)
    alignment = attempt.alignment
    wanted = np.zeros(len(rows), bool)
    wanted[places] = alignment.judged | ~alignment.read
    lengths: list[NDArray[np.float32]] = []
    parts = compact(_blocks(rows, wanted, network, lengths), settings.classes, settings.rounded)
    frames = np.repeat(np.concatenate(lengths) / PARTS, PARTS).clip(min=1)
    repeats = np.diff(frames.cumsum().round(), prepend=0).astype(int)
    pauses = len(rows) - len(places) - 2
    model = Sparse(parts.classes.repeat(repeats, 0), parts.roots.repeat(repeats, 0))
    return model, pauses * PAUSE_FRAMES


def _blocks(
    rows: NDArray[np.int64],
    wanted: NDArray[np.bool_],
    network: Network,
    lengths: list[NDArray[np.float32]],
) -> Iterator[NDArray[np.float32]]:
    """The states of each part, a block at a time. Each phone's frames are added to `lengths`."""
    for start in range(0, len(rows), BLOCK_PHONES):
        first = max(start - REACH, 0)
        states, frames = network(phones=rows[first : start + BLOCK_PHONES + REACH])
        chosen = start - first + np.flatnonzero(wanted[start : start + BLOCK_PHONES])
        lengths.append(frames[chosen])
        yield states[chosen].reshape(-1, states.shape[-1])
