"""One take of one text, with everything that scorers share."""

from itertools import compress

from pronounce.acoustics.alignment import Alignment, align, settle
from pronounce.acoustics.diagnosis import Diagnosis, diagnose
from pronounce.acoustics.evidence import Evidence, gather_evidence
from pronounce.acoustics.extra_speech import Stretch, candidates
from pronounce.acoustics.loudness import trim
from pronounce.acoustics.rivals import Rivals, pool_rivals, weigh_rivals
from pronounce.acoustics.speech import Acoustics, Reference, Speech
from pronounce.audio.samples import FRAME_SAMPLES, FRAME_SECONDS, SAMPLE_RATE, Samples
from pronounce.errors import InputError
from pronounce.lazy import lazy
from pronounce.prosody.manner import Manner
from pronounce.prosody.utterance import Utterance
from pronounce.text.script import Script

EXTRA_LOGIT = 0.0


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
        reference_name: str | None = None,
    ) -> None:
        self.acoustics, self.name, self.reference_name = acoustics, name, reference_name
        self.recording = recording
        """The whole take, silence and all."""
        self.text = script.text if script else None
        self._script, self._reference = script, reference

    def reading(self, script: Script) -> "Attempt":
        """The same take as a reading of this text. It is not encoded again."""
        other = Attempt(self.acoustics, self.recording, script, name=self.name)
        other.trimmed, other.features = self.trimmed, self.features
        other.posteriorgram = self.posteriorgram
        return other

    @lazy
    def trimmed(self) -> tuple[Samples, int]:
        """`samples`, and the frame of the whole take at which they start."""
        return trim(self.recording)

    @property
    def samples(self) -> Samples:  # type: ignore[override]
        return self.trimmed[0]

    @property
    def recorded_frames(self) -> slice:
        """All but the silence that a tightly cut take was given as margins."""
        first = self.trimmed[1]
        return slice(max(-first, 0), len(self.recording) // FRAME_SAMPLES - first)

    def seconds_at(self, frame: int) -> float:
        """A frame's start in the whole take."""
        seconds = (self.trimmed[1] + frame) * FRAME_SECONDS
        return round(min(max(seconds, 0), len(self.recording) * 100 // SAMPLE_RATE / 100), 2)

    @property
    def has_reference(self) -> bool:
        """Whether a model recording was given."""
        return self._reference is not None

    @property
    def script(self) -> Script:
        if self._script is None:
            raise InputError("this take has no text")
        return self._script

    @lazy
    def rough_alignment(self) -> Alignment:
        """Before it is decided what is extra."""
        return align(self.script, self.posteriorgram)

    @lazy
    def extra_speech(self) -> list[Stretch]:
        found, measures = candidates(
            self.script, self.rough_alignment, self.posteriorgram, self.levels
        )
        if not found or self.acoustics.extra_speech is None:
            return []
        (logits,) = self.acoustics.extra_speech(measures=measures)
        return [*compress(found, logits > EXTRA_LOGIT)]

    @lazy
    def alignment(self) -> Alignment:
        extra = [(stretch.start, stretch.end) for stretch in self.extra_speech]
        return settle(self.script, self.rough_alignment, self.posteriorgram, extra)

    @lazy
    def rivals(self) -> list[Rivals]:
        """The main listener's, then each second opinion's."""
        hearings = (self.posteriorgram, *self.posteriorgram.second_opinions)
        return [weigh_rivals(self.alignment, hearing) for hearing in hearings]

    @lazy
    def pooled_rivals(self) -> Rivals:
        return pool_rivals(self.alignment, self.rivals)

    @lazy
    def diagnosis(self) -> Diagnosis:
        endings = {each.start: each.ending for each in self.extra_speech if each.ending}
        return diagnose(self.alignment, self.pooled_rivals, self.rivals, endings)

    @lazy
    def evidence(self) -> Evidence:
        return gather_evidence(
            self.script,
            self.alignment,
            self.rivals,
            self.pooled_rivals,
            self.posteriorgram,
            self.features,
        )

    @lazy
    def utterance(self) -> Utterance:
        return Utterance.of(self.script.words, self.alignment.phones, self.pitch, self.levels)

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
