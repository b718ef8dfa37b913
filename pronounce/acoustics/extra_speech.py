"""Speech that is not in the text.

The aligner is let off lightly for passing over speech, and a small network then judges each stretch
that it passed over: an extra word, or only a neighbour's wrong sound or added ending.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.acoustics.alignment import FILLER, HESITATION, AlignedPhone, Alignment, realign
from pronounce.acoustics.evidence import ENDINGS
from pronounce.acoustics.free_phones import likeliest_phones
from pronounce.acoustics.loudness import speech_level
from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE, Hearing
from pronounce.text.phones import VOWELS
from pronounce.text.script import Script

EXTRA_SPEECH_FILE = "extra-speech.onnx"
HISSING = ("S", "Z", "SH", "ZH", "CH", "JH")
FEWEST_FRAMES = 3
LEAST_MISFIT = 6.0
"""In nats. A take that the text fits more closely than this has no room for another word."""


class Stretch(NamedTuple):
    after: int
    """The word before it, or -1."""
    start: int
    end: int
    ending: str | None = None
    """Its consonant, if it is an ending that was added to that word."""


def candidates(
    script: Script, alignment: Alignment, hearing: Hearing, levels: NDArray[np.float32]
) -> tuple[list[Stretch], NDArray[np.float32]]:
    """What might be extra, at most one stretch between two words, and a row of measures of each."""
    before = _misfit(alignment, hearing)
    if before.sum() < LEAST_MISFIT or not alignment.read.any():
        return [], np.zeros((0, 0), np.float32)
    freer = realign(script, alignment, hearing)
    now = _misfit(freer, hearing) * (freer.columns != FILLER)
    words = [[*run] for _, run in groupby((p for p in freer.phones if p.read), lambda p: p.word)]
    passed = (freer.columns == FILLER) & hearing.spoken
    overall = [_fit(now, [p for word in words for p in word]), np.log(len(words)) / 2]
    stretches, rows = [], []
    for left, right in zip([[], *words], [*words, []], strict=True):
        first, last = left[-1].end if left else 0, right[0].start if right else len(passed)
        frames = first + np.flatnonzero(passed[first:last])
        if len(frames) < FEWEST_FRAMES or any(script.words[p.word].guessed for p in left + right):
            continue
        stretch = Stretch(left[0].word if left else -1, int(frames[0]), int(frames[-1]) + 1)
        around = slice(left[0].start if left else 0, right[-1].end if right else None)
        heard = hearing.phones[frames]
        if left and stretch.start == first:
            stretch = stretch._replace(ending=_ending(left[-1].phone, heard))
        stretches.append(stretch)
        rows.append(
            [
                *_content(heard),
                (levels[frames].max() - speech_level(levels)) / 10,
                np.arcsinh((before[around] - now[around]).sum() / 10),
                *_neighbour(left[::-1], stretch.start - first, heard, now),
                *_neighbour(right, last - stretch.end, heard, now),
                *overall,
            ]
        )
    return stretches, np.array(rows, np.float32)


def _ending(last: str, heard: NDArray[np.float32]) -> str | None:
    """The -es of "boxes" and the -ed of "wanted" are syllables, but belong to their word."""
    sounds = likeliest_phones(heard)
    ending = ("D", "T") if last in ("T", "D") else ("Z", "S") if last in HISSING else ()
    return (
        sounds[1]
        if len(sounds) == 2 and sounds[0] in ("IH", "AH") and sounds[1] in ending
        else None
    )


def _misfit(alignment: Alignment, hearing: Hearing) -> NDArray[np.float32]:
    """How much likelier each frame's best sound is than the one that it was aligned to."""
    logs = hearing.log_phones
    own = logs[np.arange(len(logs)), np.minimum(alignment.columns, SILENCE)]
    misfit: NDArray[np.float32] = np.minimum(logs.max(1) - own, 6)
    return misfit


def _fit(misfit: NDArray[np.float32], phones: Sequence[AlignedPhone]) -> float:
    return sum(float(misfit[p.start : p.end].sum()) / (p.end - p.start) for p in phones) / len(
        phones
    )


def _content(heard: NDArray[np.float32]) -> list[float]:
    likeliest, frames = heard.argmax(1), heard.sum(0)
    runs = [len([*run]) for _, run in groupby(likeliest.tolist())]
    return [
        np.log(len(heard) / 8),
        np.log1p(sum(run > 1 for run in runs)),
        np.log1p(len(runs)),
        np.log1p(frames[: len(VOWELS)].sum()),
        np.log1p(frames[len(VOWELS) : SILENCE].sum()),
        frames[ENDINGS].sum() / len(heard),
        heard[-2:, ENDINGS].sum() / 2,
        frames[[COLUMNS["AH"], COLUMNS["IH"]]].sum() / len(heard),
        frames[[COLUMNS[phone] for phone in HESITATION]].sum() / len(heard),
        heard.max(1).mean(),
    ]


def _neighbour(
    word: Sequence[AlignedPhone], gap: int, heard: NDArray[np.float32], misfit: NDArray[np.float32]
) -> list[float]:
    """`word` runs away from the stretch. One that fits badly may own the stretch itself."""
    if not word:
        return [1, 0, 0, 0, 0, 0, 0, 0]
    nearest = word[0]
    return [
        0,
        np.log1p(min(gap, 20)) / 2,
        _fit(misfit, word) / 2,
        _fit(misfit, word[:1]) / 2,
        np.log((nearest.end - nearest.start) / 3),
        np.log(sum(p.end - p.start for p in word) / len(word) / 4),
        heard[:, nearest.column].mean() * 2,
        nearest.phone in VOWELS,
    ]
