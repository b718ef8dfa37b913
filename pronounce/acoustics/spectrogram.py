"""The log-mel spectrogram that Whisper's encoder reads, at a fixed speech level."""

import numpy as np
import torch
from torch import Tensor

from pronounce.acoustics.loudness import frame_levels, speech_level
from pronounce.audio.samples import SAMPLE_RATE, Samples

BANDS = 80
FFT_SIZE = 400
HOP = 160
SPEECH_DB = -15
FLOOR = 2e-6  # about 60 dB under the vowels: fainter detail is the room's and the codec's


def mel_filters() -> Tensor:
    """Slaney's filters: evenly spaced below 1 kHz, logarithmic above, each of equal area."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(FFT_SIZE, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(hertz, edges[band : band + 3], [0, 2 / (edges[band + 2] - edges[band]), 0])
        for band in range(BANDS)
    ]
    return torch.tensor(np.array(triangles), dtype=torch.float32)


FILTERS = mel_filters()
WINDOW = torch.hann_window(FFT_SIZE)


def log_mel(samples: Samples) -> Tensor:
    """Bands by 10 ms steps."""
    gain = 10 ** ((SPEECH_DB - speech_level(frame_levels(samples))) / 20)
    waves = torch.from_numpy(samples * np.float32(gain))
    spectrum = torch.stft(waves, FFT_SIZE, HOP, window=WINDOW, return_complex=True)[:, :-1]
    power = spectrum.real.square() + spectrum.imag.square()
    return (FILTERS @ power).add_(FLOOR).log10_().add_(4).div_(4)
