"""The pitch of a voice: each frame's likely periods, and the smoothest path through them.

The periods are peaks of normalised cross-correlation, as in Talkin's RAPT, and the path has the
kinds of cost that Boersma gave Praat's.
"""

import numpy as np
import soxr
from numpy.typing import NDArray

from pronounce.audio.samples import FRAME_SAMPLES, SAMPLE_RATE, Samples
from pronounce.kernel import kernel

Track = NDArray[np.float64]
"""One value for each 20 ms frame; NaN where the voice is not sounding."""

RATE = 4000  # keeps the low harmonics, which carry the pitch, and drops most hiss
HOP = FRAME_SAMPLES * RATE // SAMPLE_RATE
SOFTENING = np.array([1, 2, 1], np.float32) / 4
"""When a low voice glides, its harmonics above 1 kHz do not match a period later."""
WINDOW = 100
SHORTEST_PERIOD = RATE // 600
LONGEST_PERIOD = RATE // 60
CANDIDATES = 6

VOICED = 0.45
"""How well a frame must match itself a period later."""
QUIET_POWER = 2e-3  # of the loudest frame's; below it lies the hum of rooms and vocoders
LOW_COST = 0.04
"""For each octave down, since twice the period matches as well as the period does."""
JUMP_COST = 0.7
"""For each octave between one frame and the next."""
SWITCH_COST = 0.12
STRAY_COST = 0.4
"""For each octave outside the speaker's own range."""
USUAL_OCTAVES = 0.6
WIDEST_SEMITONES = (-10, 15)  # lower is creak, which has no melody; higher is no voice


def hertz(samples: Samples) -> Track:
    frames = len(samples) // FRAME_SAMPLES
    low = soxr.resample(samples, SAMPLE_RATE, RATE, "LQ")
    # Each window and its copy a usual period later lie around the middle of their frame.
    padded = np.pad(low, ((WINDOW + LONGEST_PERIOD // 3 - HOP) // 2, WINDOW + 2 * LONGEST_PERIOD))
    octaves, merits = _candidates(np.convolve(padded, SOFTENING, "same"), frames)
    path = _best_path(octaves, merits)
    if not np.isnan(path).all():
        stray = np.fmax(np.abs(octaves - np.nanmedian(path)) - USUAL_OCTAVES, 0)
        path = _best_path(octaves, merits - STRAY_COST * stray)
    return np.exp2(path)


def semitones(samples: Samples) -> Track:
    """Each frame's pitch around the speaker's own median, so that any two voices compare."""
    pitch = hertz(samples)
    if np.isnan(pitch).all():
        return pitch
    tones = 12 * np.log2(pitch / np.nanmedian(pitch))
    lowest, highest = WIDEST_SEMITONES
    return np.where((lowest < tones) & (tones < highest), tones, np.nan)


def steadied(pitch: Track) -> Track:
    """The melody as it is heard: without blips under 60 ms, or the kicks that consonants give."""
    before, now, after = pitch[:-2], pitch[1:-1], pitch[2:]
    steady = np.full(len(pitch), np.nan)
    # The median of three, which a NaN among them spoils: the edges of a voiced stretch go too.
    steady[1:-1] = np.clip(now, np.minimum(before, after), np.maximum(before, after))
    return steady


@kernel
def _candidates(samples: Samples, frames: int) -> tuple[Track, Track]:
    """Frames by candidates: log2 of the pitch, and its merit. The first is "no pitch"."""
    octaves = np.full((frames, CANDIDATES + 1), np.nan)
    merits = np.full((frames, CANDIDATES + 1), -np.inf)
    powers = np.zeros(frames)
    for frame in range(frames):
        match, powers[frame] = _self_match(samples[frame * HOP :])
        for lag in range(SHORTEST_PERIOD, LONGEST_PERIOD + 1):
            before, peak, after = match[lag - 1], match[lag], match[lag + 1]
            if peak > VOICED / 2 and before < peak >= after:
                shift = (after - before) / (2 * (2 * peak - before - after))
                octave = np.log2(RATE / (lag + shift))
                merit = min(peak + (after - before) * shift / 4, 1.0)
                merit -= LOW_COST * (np.log2(RATE / SHORTEST_PERIOD) - octave)
                worst = 1 + merits[frame, 1:].argmin()
                if merit > merits[frame, worst]:
                    octaves[frame, worst], merits[frame, worst] = octave, merit
    if frames:
        merits[:, 0] = VOICED + np.maximum(0, 1 - powers / (QUIET_POWER * powers.max() + 1e-20))
    return octaves, merits


@kernel
def _self_match(samples: Samples) -> tuple[Samples, float]:
    """The first window's correlation with itself at each lag, and its power."""
    lags = LONGEST_PERIOD + 2
    span = samples[: WINDOW + lags]
    span = span - np.float32(span.mean())
    match = np.zeros(lags, np.float32)
    for at in range(WINDOW):
        sample, later = span[at], span[at:]
        for lag in range(lags):
            match[lag] += sample * later[lag]
    power = later_power = float(match[0])
    for lag in range(lags):
        match[lag] /= np.sqrt(power * max(later_power, power / 100)) + 1e-20
        later_power += span[lag + WINDOW] ** 2 - span[lag] ** 2
    return match, power


@kernel
def _best_path(octaves: Track, merits: Track) -> Track:
    frames, choices = merits.shape
    totals, came_from = merits.copy(), np.zeros((frames, choices), np.int64)
    for frame in range(1, frames):
        for now in range(choices):
            best = -np.inf
            for then in range(choices):
                total = totals[frame - 1, then]
                if now and then:
                    total -= JUMP_COST * abs(octaves[frame, now] - octaves[frame - 1, then])
                elif now or then:
                    total -= SWITCH_COST
                if total > best:
                    best, came_from[frame, now] = total, then
            totals[frame, now] += best
    path = np.empty(frames)
    choice = totals[-1].argmax() if frames else 0
    for frame in range(frames - 1, -1, -1):
        path[frame], choice = octaves[frame, choice], came_from[frame, choice]
    return path
