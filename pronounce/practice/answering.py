"""Free speech: a question, and an answer in the learner's own words."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from pronounce.deck import Deck, Sentence
from pronounce.errors import InputError
from pronounce.practice.deck_format import read_deck, sayable, tidy
from pronounce.practice.session import Exercise, Session, drill_of
from pronounce.practice.take import Take

if TYPE_CHECKING:
    from pronounce.practice.equipment import Equipment
    from pronounce.practice.steps import Steps

TOPICS = ("small-talk", "interviews", "describing")


def topics() -> list[Deck]:
    folder = Path(str(files("pronounce.practice"))) / "questions"
    return [read_deck(folder / f"{name}.txt", f"{name} (questions)") for name in TOPICS]


@dataclass(eq=False)
class Answering:
    questions: Session
    """Where the learner is among a topic's questions."""
    topics: list[Deck]
    answers: dict[str, Exercise] = field(default_factory=dict)
    """The latest to each question."""

    @classmethod
    def resume(cls, places: dict[str, int]) -> Answering:
        """At the question that was last asked. The bookmark keeps these places with the decks'."""
        decks = {deck.source: deck for deck in topics()}
        latest = next((decks[name] for name in reversed(places) if name in decks), None)
        return cls(Session(latest or next(iter(decks.values())), places), list(decks.values()))

    @property
    def question(self) -> Sentence:
        return self.questions.exercise.sentence

    @property
    def answer(self) -> Exercise | None:
        return self.answers.get(self.question.text)

    def next_topic(self) -> None:
        following = self.topics.index(self.questions.deck) + 1
        self.questions.open(self.topics[following % len(self.topics)])

    async def record(self, do: Steps) -> None:
        question = self.question.text
        await do.engine(lambda engine: engine.ready_for_answers())  # or a failure would cost one

        def capture(equipment: Equipment) -> Take | None:
            from pronounce.practice.capture import answer

            return answer(equipment, question, do.controls)

        await do.keep(capture, self._show)

    async def correct(self, typed: str, do: Steps) -> None:
        """Put what was really said in place of the word under the cursor, and score that."""
        answer, take = self._heard()
        text, cursor = _with_word(answer, tidy(typed)), answer.word
        if not sayable(text):
            raise InputError("That would leave no words. Record your answer again.")
        do.controls.phase = "scoring"

        def rescore(equipment: Equipment) -> Take:
            corrected = equipment.engine.correct_answer(take, text)
            if corrected.result.status != "ok":
                raise InputError("Your answer did not sound like that, so nothing was changed.")
            return corrected

        await do.keep(rescore, partial(self._show, cursor=cursor))

    async def hear_word(self, do: Steps) -> None:
        """The model's, then the learner's."""
        answer, take = self._heard()
        alone, yours = drill_of(answer.words[answer.word]), take.recording.word(answer.word)
        model = await do.engine(lambda engine: engine.model_audio(alone))
        await do.play([model] if yours is None else [model, yours])

    async def hear_yourself(self, do: Steps) -> None:
        await do.play([self._heard()[1].recording.speech()])

    def practice_sentence(self) -> Deck:
        """The one that the cursor is in."""
        from pronounce.talks.splitting import split_lines

        answer, _ = self._heard()
        before = 0
        for line in split_lines(answer.sentence.text):
            before += sum(map(sayable, line.split()))
            if before > answer.word:
                break
        return Deck("What you said", (Sentence(line),))

    def _heard(self) -> tuple[Exercise, Take]:
        answer = self.answer
        if not (answer and answer.take and answer.words):
            raise InputError("Answer the question first.")
        return answer, answer.take

    def _show(self, take: Take, cursor: int | None = None) -> None:
        answer = self.answers[take.title or ""] = Exercise(take.sentence)
        answer.add(take)
        if cursor is not None:
            answer.word = min(cursor, answer.length - 1)


def _with_word(answer: Exercise, typed: str) -> str:
    tokens = answer.sentence.text.split()
    place = [n for n, token in enumerate(tokens) if sayable(token)][answer.word]
    tokens[place] = tokens[place].replace(answer.words[answer.word].text, typed, 1)
    if not typed and place:  # its full stop stays, with the word before
        mark = tokens.pop(place)
        tokens[place - 1] = tokens[place - 1].rstrip(",") + mark if mark else tokens[place - 1]
    return tidy(" ".join(tokens))
