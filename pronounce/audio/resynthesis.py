"""Speech with another melody or timing in the same voice, by Praat's overlap-add resynthesis."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pronounce.audio.samples import SAMPLE_RATE, Samples

Numbers = NDArray[np.float64]
Melody = Callable[[Numbers, Numbers], ArrayLike]
"""From voiced moments, in seconds, and the semitones around the speaker's median at each, to the
semitones wanted there."""

LOWEST_HZ, HIGHEST_HZ = 60, 600
SHORTEST_SAMPLES = SAMPLE_RATE // 10  # Praat refuses less than three of the longest periods
LONGEST_PERIOD = 0.018  # Praat takes a longer gap between two pulses for silence
EDGE_SECONDS = 1e-4

_praat = threading.Lock()  # it keeps its state in globals


def resynthesise(
    samples: Samples,
    melody: Melody | None = None,
    timing: tuple[ArrayLike, ArrayLike] | None = None,
    vowels: Sequence[tuple[float, float]] = (),
) -> Samples:
    """`timing` is moments in seconds, in order, and how many times longer the stretch from each
    to the next becomes. What lies outside them keeps its length. `melody` is in the old time.
    From the start to the end of each of `vowels`, even creak is made to carry the melody.
    """
    if len(samples) < SHORTEST_SAMPLES:
        return samples
    import parselmouth
    from parselmouth.praat import call, run

    with _praat:
        # Hiss is stretched in pieces of random length, and the same input should sound the same.
        run("random_initializeWithSeedUnsafelyButPredictably (1)")
        sound = parselmouth.Sound(samples.astype(np.float64), SAMPLE_RATE)
        manipulation = call(sound, "To Manipulation", 0.01, *_voice_range(sound))
        if melody:
            _change_pitch(manipulation, melody, samples, vowels)
        if timing:
            _change_lengths(manipulation, *map(np.asarray, timing))
        said = call(manipulation, "Get resynthesis (overlap-add)").values[0]
    return np.asarray(said, np.float32)


def _voice_range(sound: Any) -> tuple[float, float]:
    """Praat slips by an octave less often when it is told where the voice lies."""
    pitch = sound.to_pitch_ac(0.02, LOWEST_HZ, pitch_ceiling=HIGHEST_HZ).selected_array["frequency"]
    if not pitch.any():
        return LOWEST_HZ, HIGHEST_HZ
    low, high = np.percentile(pitch[pitch > 0], [25, 75])
    return max(LOWEST_HZ, 0.6 * low), 2.2 * high


def _change_pitch(
    manipulation: Any, melody: Melody, samples: Samples, vowels: Sequence[tuple[float, float]]
) -> None:
    from parselmouth.praat import call

    tier = call(manipulation, "Extract pitch tier")
    if not call(tier, "Get number of points"):
        return
    times, hertz = call(call(tier, "Down to TableOfReal", "Hertz"), "To Matrix").values.T
    median = np.median(hertz)
    moments = np.union1d(times, _add_pulses(manipulation, samples, vowels, 1 / median))
    times, tones = moments, np.interp(moments, times, 12 * np.log2(hertz / median))
    wanted = median * 2 ** (np.asarray(melody(times, tones)) / 12)
    call(tier, "Remove points between", 0, times[-1] + 1)
    for time, value in zip(times, np.maximum(wanted, LOWEST_HZ), strict=True):
        call(tier, "Add point", time, value)
    call([tier, manipulation], "Replace pitch tier")


def _add_pulses(
    manipulation: Any, samples: Samples, vowels: Sequence[tuple[float, float]], period: float
) -> list[float]:
    """Praat moves only the pulses that it finds. Where it found none, peaks stand in for them."""
    from parselmouth.praat import call

    pulses, added = call(manipulation, "Extract pulses"), []
    if not vowels or not call(pulses, "Get number of points"):
        return []
    found = np.append(call(pulses, "To Matrix").values[0], np.inf)
    for start, end in vowels:
        time = start - period
        while time + 1.3 * period < end:
            following = found[found.searchsorted(time, "right")]
            if following - time < min(1.7 * period, LONGEST_PERIOD):
                time = following
                continue
            soonest, latest = time + 0.6 * period, min(time + 1.3 * period, time + LONGEST_PERIOD)
            first, last = (max(round(each * SAMPLE_RATE), 0) for each in (soonest, latest))
            if not len(around := samples[first:last]):
                time = latest
                continue
            time = (first + int(around.argmax())) / SAMPLE_RATE
            call(pulses, "Add point", time)
            added.append(time)
    call([pulses, manipulation], "Replace pulses")
    return added


def _change_lengths(manipulation: Any, moments: Numbers, lengths: Numbers) -> None:
    from parselmouth.praat import call

    tier = call(manipulation, "Extract duration tier")
    for moment, before, after in zip(moments, [1, *lengths], [*lengths, 1], strict=True):
        if before != after:
            call(tier, "Add point", moment - EDGE_SECONDS, before)
            call(tier, "Add point", moment + EDGE_SECONDS, after)
    call([tier, manipulation], "Replace duration tier")
