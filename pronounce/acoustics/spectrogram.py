"""The spectra that the encoder reads, at a fixed speech level."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pronounce.acoustics.loudness import frame_levels, speech_level
from pronounce.audio.samples import Samples

FFT_SIZE = 400
HOP = 160
SPEECH_DB = -15
WINDOW = np.hanning(FFT_SIZE + 1)[:-1].astype(np.float32)


def speech_gain(samples: Samples) -> np.float32:
    return np.float32(10 ** ((SPEECH_DB - speech_level(frame_levels(samples))) / 20))


def power_spectra(samples: Samples) -> NDArray[np.float32]:
    """10 ms steps by frequencies."""
    steps = sliding_window_view(np.pad(samples, FFT_SIZE // 2, "reflect"), FFT_SIZE)[:-1:HOP]
    spectra = np.fft.rfft(steps * WINDOW)
    return np.asarray(spectra.real**2 + spectra.imag**2, np.float32)
