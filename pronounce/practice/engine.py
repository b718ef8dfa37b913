"""The models, as practice uses them: to read, speak and score a sentence. Every method blocks."""

import threading
from concurrent.futures import Future, wait
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pronounce.audio.files import read_audio
from pronounce.audio.samples import Samples
from pronounce.config import Config
from pronounce.deck import Sentence
from pronounce.errors import SetupError
from pronounce.practice.background import in_thread
from pronounce.practice.recording import Recording
from pronounce.practice.take import Take
from pronounce.practice.time_limit import ScorerTimeLimit
from pronounce.progress import Progress, quiet
from pronounce.scoring.done import is_done
from pronounce.scoring.result import Result, WordResult, unmeasured_word
from pronounce.text import read_script
from pronounce.text.my_words import load_my_words
from pronounce.text.script import Script
from pronounce.wording.readings import doubt_about
from pronounce.wording.takes import OVERFLOW

if TYPE_CHECKING:
    from pronounce import Attempt, Coach
    from pronounce.scoring.checked_reading import CheckedReading

MODELS_KEPT = 8
LOADING_SECONDS = 60.0
"""How long loading may go on with no word of its progress."""


class Engine:
    def __init__(self, config: Config, coach: "Coach | None" = None) -> None:
        self.config = config
        self.progress: Progress = quiet
        self._coach = coach
        self._loading: Future[Coach] | None = None
        self._lock = threading.Lock()
        self._reports = 0
        self._has_transcribed = False
        self._time_limit = ScorerTimeLimit()
        self._model = lru_cache(MODELS_KEPT)(self._score_model)
        self._model_lock = lru_cache(MODELS_KEPT)(lambda sentence: threading.Lock())
        self._latest: tuple[Take, Attempt] | None = None

    @property
    def coach(self) -> "Coach":
        """Loaded on first use, and tried again on the next if that failed."""
        if self._coach is None:
            with self._lock:
                if self._loading is None or (self._loading.done() and self._loading.exception()):
                    self._loading = in_thread(self._load)
                loading, reports = self._loading, self._reports
            while wait([loading], LOADING_SECONDS).not_done:
                if reports == self._reports:
                    raise SetupError("The scorers have not loaded. A plugin may be stuck.")
                reports = self._reports
            self._coach = loading.result()
        return self._coach

    def read(self, sentence: Sentence) -> Script:
        """As the coach does, but without waiting for it to load."""
        return read_script(sentence.text, sentence.phones, load_my_words(self.config.my_words))

    def expected(self, sentence: Sentence) -> list[WordResult]:
        """The words as the model says them, with nothing measured."""
        return [
            replace(unmeasured_word(word.text, word.pronunciations[0], "ok"), guessed=word.guessed)
            for word in self.read(sentence).words
        ]

    def model_audio(self, sentence: Sentence) -> Samples:
        if sentence.reference:
            return read_audio(sentence.reference)
        return self._reading(sentence).samples

    def doubt(self, sentence: Sentence) -> str | None:
        """A warning, if the model voice could not be made to pass its check."""
        return None if sentence.reference else doubt_about(self._reading(sentence))

    def model(self, sentence: Sentence) -> Recording:
        """The model with its word times. Making it readies everything that a take will need."""
        with self._model_lock(sentence):
            return self._model(sentence, self.config.voice, self.read(sentence))

    def score(self, sentence: Sentence, heard: Samples, also: tuple[str, ...] = ()) -> Take:
        """By the scorers in use, and `also` those."""
        attempt = self._attempt(sentence, heard)
        take = Take(sentence, Recording(heard, self._judge(attempt, *self.coach.scorers, *also)))
        self._latest = take, attempt
        return take

    def ready_for_answers(self) -> None:
        """Only speech makes the coach load its decoder, which may need a download."""
        if not self._has_transcribed:
            self.coach.transcribe(self.coach.speak("Good morning."))
            self._has_transcribed = True

    def correct_answer(self, take: Take, text: str) -> Take:
        """The same answer, scored against what the learner says that they said."""
        result = self.coach.score_free(take.recording.samples, corrected=text)
        if OVERFLOW in take.result.notices:
            note_overflow(result)
        recording = Recording(take.recording.samples, result)
        return Take(Sentence(text), recording, at=take.at, kind=take.kind, title=take.title)

    def leaders(self) -> list[str]:
        """The scorers that can be put in the lead: those in use, then any other that loads."""
        from pronounce.scoring.registry import installed_scorers

        working = [scorer.name for scorer in installed_scorers() if scorer.problem is None]
        return list(dict.fromkeys((*self.coach.scorers, *working)))

    def second_opinion(self, take: Take, leader: str) -> Result:
        latest = self._latest
        if not latest or latest[0] is not take:
            latest = self._latest = take, self._attempt(take.sentence, take.recording.samples)
        result = self._judge(latest[1], leader, *self.coach.scorers)
        if OVERFLOW in take.result.notices:
            note_overflow(result)
        return result

    def _load(self) -> "Coach":
        from pronounce import Coach

        def report(task: str, done: float, total: float) -> None:
            self._reports += 1
            self.progress(task, done, total)

        return Coach(config=self.config, progress=report)

    def _score_model(self, sentence: Sentence, *cache_keys: object) -> Recording:
        samples = self.model_audio(sentence)
        result = self._judge(self._attempt(sentence, samples), *self.coach.scorers)
        return Recording(samples, result, self.doubt(sentence))

    def _reading(self, sentence: Sentence) -> "CheckedReading":
        return self.coach.model_reading(sentence.text, sentence.phones, self.config.voice)

    def _judge(self, attempt: "Attempt", *scorers: str) -> Result:
        return self._time_limit.judge(self.coach, attempt, list(dict.fromkeys(scorers)))

    def _attempt(self, sentence: Sentence, samples: Samples) -> "Attempt":
        return self.coach.attempt(
            samples, sentence.text, phones=sentence.phones, reference=sentence.reference
        )


def note_overflow(result: Result) -> None:
    """Only the sound card knows that samples were lost, so the core cannot say it."""
    result.notices = [*result.notices, OVERFLOW]
    result.done = is_done(result)
