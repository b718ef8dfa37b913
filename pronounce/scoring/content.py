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
OFF_SCRIPT_BELOW = 0.3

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
    if attempt.text is not None and match(attempt) < OFF_SCRIPT_BELOW:
        return "off_script"
    return "ok"


def match(attempt: Attempt) -> float:
    """How much of the speech the text accounts for, from 0 to 1."""
    columns, phones = attempt.alignment.columns, attempt.posteriorgram.phones
    in_words = np.flatnonzero(columns < SILENCE)
    fit = np.sqrt(phones[in_words, columns[in_words]] / phones[in_words].max(1))
    return float(fit.sum() / ((columns < SILENCE) | attempt.posteriorgram.spoken).sum())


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
