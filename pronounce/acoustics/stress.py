"""What tells which syllable of a word was stressed: length, loudness, pitch and vowel quality."""

from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.alignment import Alignment
from pronounce.acoustics.evidence import sums
from pronounce.acoustics.posteriorgram import SILENCE, Posteriorgram
from pronounce.text.phones import VOWELS

STRESS_FILE = "stress.onnx"
PAUSE_FRAMES = 5
NO_PITCH = 1e-3


class Syllables(NamedTuple):
    """A row for each syllable of the longer words that were read."""

    words: NDArray[np.int64]
    measures: NDArray[np.float32]
    """Nothing here tells which syllable should have been stressed."""


def measure_syllables(
    alignment: Alignment,
    posteriorgram: Posteriorgram,
    levels: NDArray[np.float32],
    semitones: NDArray[np.float64],
) -> Syllables:
    spans, places = [], []
    for number, run in groupby(alignment.phones, lambda phone: phone.word):
        phones = [*run]
        vowels = [at for at, phone in enumerate(phones) if phone.phone in VOWELS]
        count = len(alignment.pronunciations[number].syllables)
        if count > 1 and len(vowels) == count and phones[0].read:
            last = (alignment.columns[phones[-1].end :][:PAUSE_FRAMES] == SILENCE).all()
            for place, at in enumerate(vowels):
                onset, coda = phones[max(at - 1, 0)], phones[min(at + 1, len(phones) - 1)]
                spans.append((phones[at].start, phones[at].end, onset.start, coda.end))
                final = place == count - 1
                places.append((number, place == 0, final, last, final and last, count > 2))
    if not spans:
        return Syllables(np.zeros(0, np.int64), np.zeros((0, 0), np.float32))

    bounds, (words, *place_measures) = np.array(spans), np.array(places).T
    voiced = ~np.isnan(semitones)
    tracks = [posteriorgram.stress / 4, levels / 10, voiced, np.nan_to_num(semitones) / 4]
    frames = np.column_stack([*tracks, posteriorgram.phones[:, : len(VOWELS)]]).astype(np.float32)
    lengths = bounds[:, 1] - bounds[:, 0]
    means = sums(frames, np.ascontiguousarray(bounds[:, :2])) / lengths[:, None]
    heard, level, voicing, pitch = means[:, :4].T
    own = np.stack(
        [heard, np.log(lengths / 4), np.log((bounds[:, 3] - bounds[:, 2]) / 12), voicing], 1
    )
    starts = np.flatnonzero(np.diff(words, prepend=-1))
    counts = np.diff(starts, append=len(words))

    def word_means(values: NDArray[np.floating]) -> NDArray[np.floating]:
        return np.repeat(np.add.reduceat(values, starts).T / counts, counts, -1).T

    usual_pitch = word_means(pitch) / (word_means(voicing) + NO_PITCH)
    higher = (pitch - usual_pitch * voicing) / (voicing + 0.1)
    columns = [own, own - word_means(own), level - word_means(level), higher, means[:, 4:]]
    return Syllables(words, np.column_stack([*columns, *place_measures]).astype(np.float32))
