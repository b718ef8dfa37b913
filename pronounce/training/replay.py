"""A training clip as an attempt."""

from pronounce.acoustics.speech import Acoustics
from pronounce.scoring.attempt import Attempt
from pronounce.text import read_script
from pronounce.text.script import Script
from pronounce.training.clips import Clip
from pronounce.training.store import Encoded


class Replayed(Attempt):
    """An attempt that is already trimmed and encoded."""

    def __init__(self, acoustics: Acoustics, encoded: Encoded, script: Script) -> None:
        super().__init__(acoustics, encoded.samples, script)
        self.trimmed, self.features = (self.recording, 0), encoded.features


def script_of(clip: Clip) -> Script:
    return read_script(clip.text, clip.phones)
