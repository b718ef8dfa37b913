"""The one way through: samples and text, to an Attempt, to the scorers, to a Result."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from pronounce.acoustics.free_phones import likeliest_runs
from pronounce.acoustics.speech import Acoustics
from pronounce.acoustics.transcriber import HeardWord, Transcriber
from pronounce.audio.files import as_samples, read_audio
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.config import POSTERIORGRAM, Config
from pronounce.errors import InputError, SetupError
from pronounce.parallel import in_order
from pronounce.progress import Progress, quiet
from pronounce.scoring import feedback, transcript
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.checked_reading import CHECKING_SCORERS, CheckedReading, ReadingChecker
from pronounce.scoring.checking import CheckedVerdict, check
from pronounce.scoring.content import notices_for, status_of
from pronounce.scoring.delivery import delivery_of, remarks_on
from pronounce.scoring.done import is_done
from pronounce.scoring.identity import models_id, weights_id
from pronounce.scoring.insertions import insertions_of
from pronounce.scoring.registry import PLUGIN_FAULTS, Registry, describe
from pronounce.scoring.request import Audio, Request
from pronounce.scoring.result import Result
from pronounce.scoring.scorer import Scorer
from pronounce.text import read_script
from pronounce.text.my_words import load_my_words
from pronounce.text.phones import VOWELS
from pronounce.text.script import Script

SHIPPED_MODELS = Path(str(files("pronounce.models")))


class Coach:
    """Loads the models once, then scores any number of recordings, from any thread."""

    def __init__(
        self,
        scorers: Sequence[str] | None = None,
        config: Config | None = None,
        progress: Progress = quiet,
    ) -> None:
        self.config = config or Config()
        self.scorers = tuple(dict.fromkeys(scorers or self.config.scorers))
        self._folder = Path(self.config.models or SHIPPED_MODELS).expanduser()
        self._registry, self._building = Registry(), threading.Lock()
        self._built: dict[str, Scorer | SetupError] = {}
        self._progress = progress
        self._transcriber: Transcriber | None = None
        for name in self.config.settings.keys() - {POSTERIORGRAM}:
            self._registry.require(name)
        working = [s for s in map(self._scorer, self.scorers) if isinstance(s, Scorer)]
        weights = weights_id(self._folder, self.config.device)
        self._acoustics = Acoustics.load(self._folder, weights, self.config, progress)
        self.models = models_id(weights, working)

    def score(
        self,
        audio: Audio,
        text: str | None = None,
        *,
        phones: str | None = None,
        reference: Audio | None = None,
        sample_rate: int = SAMPLE_RATE,
    ) -> Result:
        """Score a file or an array against a text, a model recording, or both."""
        return self.judge(
            self.attempt(audio, text, phones=phones, reference=reference, sample_rate=sample_rate)
        )

    def score_free(
        self, audio: Audio, *, corrected: str | None = None, sample_rate: int = SAMPLE_RATE
    ) -> Result:
        """Write down what was said, and score that. `corrected` is that text, with words mended."""
        script = None if corrected is None else self.read(corrected)
        attempt, heard = self._written_down(self.listen(audio, sample_rate))
        if not heard:
            seconds = round(len(attempt.recording) / SAMPLE_RATE, 3)
            result = Result(
                audio=attempt.name, status="no_speech", models=self.models, seconds=seconds
            )
        else:
            result = self.judge(attempt.reading(script) if script else attempt)
            transcript.weigh_doubt(result, heard)
        result.transcribed = True
        return result

    def transcribe(self, audio: Audio, sample_rate: int = SAMPLE_RATE) -> str:
        """What was said, or nothing if it was not speech."""
        return self._written_down(self.listen(audio, sample_rate))[0].text or ""

    def score_many(self, requests: Iterable[Request]) -> Iterator[Result]:
        """One result for each request, in order, on every core. A bad one gets an error result."""
        return in_order(self._answer, requests, draw_here=True)

    def attempt(
        self,
        audio: Audio,
        text: str | None = None,
        *,
        phones: str | None = None,
        reference: Audio | None = None,
        sample_rate: int = SAMPLE_RATE,
    ) -> Attempt:
        if text is None and phones is not None:
            raise InputError("phones were given without their text")
        if text is None and reference is None:
            raise InputError("nothing to compare with: give a text or a reference recording")
        script = None if text is None else self.read(text, phones)
        model = None if reference is None else _samples(reference, sample_rate)
        samples = _samples(audio, sample_rate)
        return Attempt(self._acoustics, samples, script, model, _name(audio), _name(reference))

    def listen(self, audio: Audio, sample_rate: int = SAMPLE_RATE) -> Attempt:
        """An attempt with no text yet."""
        return Attempt(self._acoustics, _samples(audio, sample_rate), name=_name(audio))

    def judge(self, attempt: Attempt, scorers: Sequence[str] | None = None) -> Result:
        """Judging an attempt again, with other scorers or in another order, encodes nothing."""
        result = Result(
            audio=attempt.name,
            text=attempt.text,
            reference=attempt.reference_name,
            status=status_of(attempt),
            models=self.models,
            seconds=round(len(attempt.recording) / SAMPLE_RATE, 3),
        )
        if result.status != "no_speech":
            result.notices = notices_for(attempt)
        if result.status != "ok":
            result.words = feedback.unmeasured_words(attempt.script) if attempt.text else []
            return result
        found = self._consult(attempt, scorers or self.scorers, result)
        if not found:
            reasons = result.failed | result.skipped
            result.status = "error"
            result.error = "; ".join(f"scorer {name}: {why}" for name, why in reasons.items())
            return result

        def first(part: str) -> Any:
            return next((x for f in found if (x := getattr(f, part)) is not None), None)

        result.point = first("point")
        result.words, result.regions, result.focus = feedback.feedback_on(
            attempt,
            first("difference"),
            first("word_scores"),
            first("phone_scores"),
            poor_recording=bool(result.notices),
        )
        if attempt.text:
            result.insertions = insertions_of(attempt)
            result.remarks = remarks_on(attempt, result.insertions)
            result.delivery = delivery_of(attempt, result.insertions)
        result.done = is_done(result)
        return result

    def read(self, text: str, phones: str | None = None) -> Script:
        """What the text asks for, with the config's own words as they stand now."""
        return read_script(text, phones, load_my_words(self.config.my_words))

    def hear(self, audio: Audio, sample_rate: int = SAMPLE_RATE) -> tuple[str, ...]:
        """The phones of a word or two, with no text to go by. One vowel has the stress digit 1."""
        attempt = self.listen(audio, sample_rate)
        if status_of(attempt) != "ok":
            return ()
        runs = likeliest_runs(attempt.posteriorgram.phones)
        odds = {
            at: attempt.posteriorgram.stress[frames].mean()
            for at, (phone, frames) in enumerate(runs)
            if phone in VOWELS
        }
        digits = {at: str(int(odds[at] == max(odds.values()))) for at in odds}
        return tuple(phone + digits.get(at, "") for at, (phone, _) in enumerate(runs))

    def speak(self, text: str, phones: str | None = None, voice: str | None = None) -> Samples:
        """The text at 16 kHz, in this model voice or else as the screen would play it."""
        return self.model_reading(text, phones, voice, keep_to_voice=voice is not None).samples

    def model_reading(
        self,
        text: str,
        phones: str | None = None,
        voice: str | None = None,
        *,
        keep_to_voice: bool = False,
    ) -> CheckedReading:
        """With the outcome of its check. What fails in one voice is tried in the other."""
        voices, name = self._acoustics.voices, voice or self.config.voice
        if name not in voices:
            raise InputError(f"no voice is named {name!r}; there are {', '.join(voices)}")
        others = [] if keep_to_voice else [other for other in voices if other != name]
        judge_id = self.models, [self.config.settings.get(each) for each in CHECKING_SCORERS]
        checker = ReadingChecker(self._acoustics, self.judge, judge_id)
        return checker.read(self.read(text, phones), [name, *others])

    def _written_down(self, take: Attempt) -> tuple[Attempt, list[HeardWord]]:
        """The take with its transcript as its text, if the posteriorgram bears that out."""
        if status_of(take) != "ok":
            return take, []
        with self._building:
            if self._transcriber is None:
                encoder = self._acoustics.encoder
                self._transcriber = Transcriber(
                    encoder, SHIPPED_MODELS, self.config, self._progress
                )
        heard = self._transcriber(take.samples, take.posteriorgram)
        return transcript.borne_out(heard, take, load_my_words(self.config.my_words))

    def _consult(
        self, attempt: Attempt, names: Sequence[str], result: Result
    ) -> list[CheckedVerdict]:
        """Ask each scorer, and enter its figures, or why there are none, in the result."""
        found = []
        for name in names:
            scorer = self._scorer(name)
            if isinstance(scorer, SetupError):
                result.failed[name] = str(scorer)
            elif scorer.needs_text and attempt.text is None:
                result.skipped[name] = "needs a text"
            else:
                try:
                    verdict = check(scorer.score(attempt), attempt)
                except InputError:
                    raise
                except PLUGIN_FAULTS as error:
                    result.failed[name] = describe(error)
                    continue
                found.append(verdict)
                result.scorers[name] = verdict.figures
                # Each scorer has its own scale, so none stands in for one that failed.
                if result.score is None and verdict.score is not None and not result.failed:
                    result.score, result.scored_by = verdict.score, name
        return found

    def _scorer(self, name: str) -> Scorer | SetupError:
        with self._building:
            if name not in self._built:
                try:
                    self._built[name] = self._registry.build(name, self.config, self._folder)
                except SetupError as error:
                    self._built[name] = error
            return self._built[name]

    def _answer(self, request: Request) -> Result:
        try:
            if request.free:
                result = self.score_free(request.audio)
            else:
                result = self.score(
                    request.audio, request.text, phones=request.phones, reference=request.reference
                )
        except InputError as error:
            result = Result(
                audio=_name(request.audio),
                text=request.text,
                reference=_name(request.reference),
                status="error",
                error=str(error),
                models=self.models,
            )
        result.extra = dict(request.extra)
        return result


def _samples(audio: Audio, sample_rate: int) -> Samples:
    return as_samples(audio, sample_rate) if isinstance(audio, np.ndarray) else read_audio(audio)


def _name(audio: Audio | None) -> str | None:
    return os.fspath(audio) if isinstance(audio, str | Path) else None
