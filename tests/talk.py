"""A short talk, and a way to say it."""

import numpy as np

from sitting import hiss
from speech import say

LINES = (
    "Good morning, and thank you for coming.",
    "I think this is the right way.",
    "We have three very big rooms.",
    "The big ship was slowly moving.",
    "This was easy for us.",
)
ASIDE = "Sorry, could somebody at the back please close that window?"


def spoken(*parts, pause=0.5):
    """Each part is a text, samples, or the seconds of a pause."""
    clips = [
        say(part) if isinstance(part, str) else hiss(part) if np.isscalar(part) else part
        for part in parts
    ]
    whole = np.concatenate([piece for clip in clips for piece in (clip, hiss(pause))])
    return whole + hiss(len(whole) / 16000)
