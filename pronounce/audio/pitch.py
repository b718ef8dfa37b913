"""The pitch of a voice, by YIN (de Cheveigné and Kawahara, 2002)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pronounce.audio.samples import FRAME_SAMPLES, SAMPLE_RATE, Samples

SHORTEST_PERIOD = SAMPLE_RATE // 550
LONGEST_PERIOD = SAMPLE_RATE // 60
WINDOW = 400
CLEAR = 0.15
VOICED = 0.35
QUIETEST_POWER = 1e-2  # of the loudest frame's; below it lies the hum of rooms and vocoders
WIDEST_SEMITONES = 11  # further from the median is a tracking error of an octave


def hertz(samples: Samples) -> NDArray[np.float64]:
    """The pitch of each 20 ms frame; NaN where the voice is not sounding."""
    span = WINDOW + LONGEST_PERIOD
    padded = np.pad(samples.astype(np.float64), ((span - FRAME_SAMPLES) // 2, span))
    frames = sliding_window_view(padded, span)[::FRAME_SAMPLES][: len(samples) // FRAME_SAMPLES]
    spectra = np.fft.rfft(frames, 1024) * np.fft.rfft(frames[:, :WINDOW], 1024).conj()
    products = np.fft.irfft(spectra)[:, 1 : LONGEST_PERIOD + 1]
    energy = np.cumsum(frames**2, axis=1)
    power = energy[:, WINDOW - 1 : WINDOW]
    mismatch = power + energy[:, WINDOW:] - energy[:, :LONGEST_PERIOD] - 2 * products
    periods = np.arange(1, LONGEST_PERIOD + 1)
    mismatch = mismatch * periods / (np.cumsum(mismatch, axis=1) + 1e-12)
    mismatch[:, :SHORTEST_PERIOD] = np.inf

    # Multiples of the period match as well as it does, so take the first good dip.
    best = mismatch.min(axis=1, keepdims=True)
    dips = (mismatch <= np.maximum(CLEAR, best + 0.05))[:, :-1] & (
        mismatch[:, :-1] <= mismatch[:, 1:]
    )
    loud = power[:, 0] > QUIETEST_POWER * power.max(initial=0)
    voiced = loud & (best[:, 0] < VOICED) & dips.any(axis=1)
    return np.where(voiced, SAMPLE_RATE / periods[dips.argmax(axis=1)], np.nan)


def semitones(samples: Samples) -> NDArray[np.float64]:
    """Each frame's pitch around the speaker's own median, so that any two voices compare."""
    pitch = hertz(samples)
    if np.isnan(pitch).all():
        return pitch
    tones = 12 * np.log2(pitch / np.nanmedian(pitch))
    return np.where(np.abs(tones) < WIDEST_SEMITONES, tones, np.nan)
