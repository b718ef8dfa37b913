"""Whether a take can be scored at all, and what is wrong with it as a recording."""

import numpy as np

from pronounce.acoustics.loudness import frame_levels, speech_level
from pronounce.acoustics.posteriorgram import SILENCE
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.result import Notice, Status

SHORTEST_SPEECH_FRAMES = 6
INAUDIBLE_DB = -85
STEADY_DB = 6
"""Speech rises and falls by far more than this; hiss and hum do not."""
OFF_SCRIPT_BELOW = 0.61
DOUBT = 0.8
"""Shared among the phones, for one wrong sound is a large part of a single word."""
RESTART_DISCOUNT = 0.2

FAINT_DB = -48
NOISY_DB = 17
CLIPPED_SHARE = 0.005


def status_of(attempt: Attempt) -> Status:
    if attempt.frames < SHORTEST_SPEECH_FRAMES:
        return "no_speech"
    levels = frame_levels(attempt.samples)
    if speech_level(levels) < INAUDIBLE_DB or levels.max() - levels.min() < STEADY_DB:
        return "no_speech"
    if attempt.posteriorgram.spoken.sum() < SHORTEST_SPEECH_FRAMES:
        return "no_speech"
    if attempt.text is None:
        return "ok"
    least = OFF_SCRIPT_BELOW - DOUBT / len(attempt.alignment.phones)
    return "ok" if attempt.alignment.read.any() and match(attempt) >= least else "off_script"


def match(attempt: Attempt) -> float:
    """How much of the speech the text accounts for, from 0 to 1.

    A reader who starts again leaves much speech over, so finding the whole text counts too.
    """
    alignment, heard = attempt.alignment, attempt.posteriorgram.phones
    in_words = alignment.columns < SILENCE
    expected = heard[np.arange(len(heard)), np.minimum(alignment.columns, SILENCE)]
    fit = (expected / heard.max(1)) ** 0.25 * in_words  # a near miss still counts for much
    of_speech = fit.sum() / (in_words | attempt.posteriorgram.spoken).sum()
    of_text = sum(fit[p.start : p.end].mean() for p in alignment.phones if p.read) / len(
        alignment.phones
    )
    return float(max(of_speech, of_text - RESTART_DISCOUNT))


def notices_for(attempt: Attempt) -> list[Notice]:
    levels = frame_levels(attempt.recording)
    level, notices = speech_level(levels), []
    loudness = np.abs(attempt.samples)
    if (loudness > 0.98 * min(loudness.max(), 1)).mean() > CLIPPED_SHARE:
        message = "The recording is clipped. Move back from the microphone, or turn it down."
        notices.append(Notice("clipped", message))
    if level < FAINT_DB:
        message = "The recording is very faint. Move closer to the microphone, or turn it up."
        notices.append(Notice("faint", message))
    if level - np.percentile(levels, 3) < NOISY_DB:
        message = "The recording is noisy, which can hide your sounds. Try a quieter place."
        notices.append(Notice("noisy", message))
    return notices
