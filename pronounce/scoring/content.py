"""Whether a take can be scored at all, and what is wrong with it as a recording."""

import numpy as np

from pronounce.acoustics.loudness import frame_levels, speech_level
from pronounce.acoustics.posteriorgram import SILENCE
from pronounce.audio.samples import FRAME_SAMPLES
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.result import Notice, Status

SHORTEST_SPEECH_FRAMES = 6
INAUDIBLE_DB = -85
STEADY_DB = 6
"""Speech rises and falls by far more than this; hiss and hum do not."""
# A logistic fit of held-out speakers' own sentences against other sentences.
OFF_SCRIPT_BELOW = 0.38
TEXT_WEIGHT = 0.61
CLARITY_WEIGHT = 0.15
CLEAR_PART_FIT = 0.85
CLEAR_PART_PHONES = 8
FEW_WORDS = 2
FRAMES_FOR_A_PHONE = 12
NEAR_MISS_FIT = 0.4

FAINT_DB = -48
NOISY_DB = 20
CLIPPED_SHARE = 0.005
ROOM_FRAMES = 12
SENTENCE_FRAMES = 75


def status_of(attempt: Attempt) -> Status:
    if attempt.frames < SHORTEST_SPEECH_FRAMES:
        return "no_speech"
    levels = attempt.levels[attempt.recorded_frames]
    if speech_level(levels) < INAUDIBLE_DB or levels.max() - levels.min() < STEADY_DB:
        return "no_speech"
    if attempt.posteriorgram.spoken.sum() < SHORTEST_SPEECH_FRAMES:
        return "no_speech"
    return "ok" if attempt.text is None or _follows_text(attempt) else "off_script"


def _follows_text(attempt: Attempt) -> bool:
    """Weighs how much of the speech the text accounts for, and how much of the text was found.

    A weak reader scores middling on both, one who starts again or stops early scores high on one,
    and another sentence scores low on both. Less is asked where no sound is heard clearly.
    """
    alignment, heard = attempt.rough_alignment, attempt.posteriorgram.phones
    in_words = alignment.columns < SILENCE
    expected = heard[np.arange(len(heard)), np.minimum(alignment.columns, SILENCE)]
    fit = (expected / heard.max(1)) ** 0.25 * in_words  # a near miss still counts for much
    fits = [float(fit[phone.start : phone.end].mean()) for phone in alignment.phones if phone.read]
    of_speech = float(fit.sum() / (in_words | attempt.posteriorgram.spoken).sum())
    of_text = sum(fits) / len(alignment.phones)
    if of_speech > CLEAR_PART_FIT and len(fits) >= CLEAR_PART_PHONES:
        return True  # a clear reading of a small part of a long text
    if len(alignment.pronunciations) <= FEW_WORDS:
        # One wrong sound is much of a short word, so a near miss is told only by its length.
        room = FRAMES_FOR_A_PHONE * (len(alignment.phones) + 3)
        if bool(fits) and max(fits) > NEAR_MISS_FIT and attempt.posteriorgram.spoken.sum() < room:
            return True
    clarity = float(heard.max(1)[attempt.posteriorgram.spoken].mean())
    match = TEXT_WEIGHT * of_text + (1 - TEXT_WEIGHT) * of_speech
    return match - CLARITY_WEIGHT * clarity >= OFF_SCRIPT_BELOW


def notices_for(attempt: Attempt) -> list[Notice]:
    levels = frame_levels(attempt.recording)
    level, notices = speech_level(levels), []
    loudness = np.abs(attempt.samples)  # less its offset
    if (loudness > 0.98 * min(loudness.max(), 1)).mean() > CLIPPED_SHARE:
        message = "The recording is clipped. Move back from the microphone, or turn it down."
        notices.append(Notice("clipped", message))
    if level < FAINT_DB:
        message = "The recording is very faint. Move closer to the microphone, or turn it up."
        notices.append(Notice("faint", message))
    if _shows_the_room(attempt) and level - np.percentile(levels, 3) < NOISY_DB:
        message = "The recording is noisy, which can hide your sounds. Try a quieter place."
        notices.append(Notice("noisy", message))
    return notices


def _shows_the_room(attempt: Attempt) -> bool:
    """A word that was cut tight has no quiet frames, however quiet the room was."""
    frames = len(attempt.recording) // FRAME_SAMPLES
    return bool(frames >= min(attempt.posteriorgram.spoken.sum() + ROOM_FRAMES, SENTENCE_FRAMES))
