"""One take of one text, with everything that scorers share."""

from pronounce.acoustics.alignment import Alignment, align
from pronounce.acoustics.evidence import Evidence, gather_evidence
from pronounce.acoustics.loudness import frame_levels, trim
from pronounce.acoustics.rivals import Rivals, weigh_rivals
from pronounce.acoustics.speech import Acoustics, Reference, Speech
from pronounce.audio.pitch import semitones
from pronounce.audio.samples import FRAME_SECONDS, Samples
from pronounce.errors import InputError
from pronounce.lazy import lazy
from pronounce.prosody.manner import Manner
from pronounce.prosody.utterance import Utterance
from pronounce.text.script import Script


class Attempt(Speech):
    """Each attribute is worked out on first use and kept, so three scorers cost one encoder pass.

    Frames count from the start of `samples`. Treat everything as read-only.
    """

    def __init__(
        self,
        acoustics: Acoustics,
        recording: Samples,
        script: Script | None = None,
        reference: Samples | None = None,
        name: str | None = None,
    ) -> None:
        self.acoustics, self.name = acoustics, name
        self.recording = recording
        """The whole take, silence and all."""
        self.samples, self._frames_cut = trim(recording)
        self.text = script.text if script else None
        self._script, self._reference = script, reference

    def seconds_at(self, frame: int) -> float:
        """A frame's start in the whole take."""
        return round((self._frames_cut + frame) * FRAME_SECONDS, 2)

    @property
    def script(self) -> Script:
        if self._script is None:
            raise InputError("this take has no text")
        return self._script

    @lazy
    def alignment(self) -> Alignment:
        return align(self.script, self.posteriorgram)

    @lazy
    def rivals(self) -> Rivals:
        return weigh_rivals(self.alignment, self.posteriorgram)

    @lazy
    def evidence(self) -> Evidence:
        return gather_evidence(
            self.script, self.alignment, self.rivals, self.posteriorgram, self.features
        )

    @lazy
    def utterance(self) -> Utterance:
        pitch, levels = semitones(self.samples), frame_levels(self.samples)
        return Utterance.of(self.script.words, self.alignment.phones, pitch, levels)

    @lazy
    def manner(self) -> Manner:
        """The melody, pauses and pace, and what a teacher would remark on."""
        manner = Manner.of(self.utterance)
        if manner.lapses and self._reference is not None:
            return manner.copying(Attempt(self.acoustics, self._reference, self.script).manner)
        return manner

    @lazy
    def references(self) -> list[Reference]:
        """The model recording if one was given, else the text in each model voice."""
        if self._reference is not None:
            return [self.acoustics.recorded_reading(self._reference)]
        return self.acoustics.model_readings(self.script)
