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

    def against(self, script: Script) -> Attempt:
        """The same speech, heard once, held against another text."""
        other = Attempt(self.acoustics, self.recording, script)
        for shared in ("trimmed", "features", "posteriorgram", "levels"):
            setattr(other, shared, getattr(self, shared))
        return other


def script_of(clip: Clip) -> Script:
    return read_script(clip.text, clip.phones)
