"""Free speech, on the real screen with the real models."""

import numpy as np
import pytest

from commands import run
from pronounce.config import Config
from pronounce.deck import Sentence
from pronounce.history.rescoring import rescore
from pronounce.history.store import History
from pronounce.practice import bookmark
from pronounce.practice.answering import Answering, _with_word, topics
from pronounce.practice.engine import Engine
from pronounce.practice.session import Exercise
from pronounce.progress import quiet
from sitting import Room, hiss, press, screen_text, shown, sitting
from talk import spoken

FIRST, MEANT, SAID = "We had a very good day.", "I bought a big ship.", "I bought a big shop."


async def test_answer_correct_a_word_and_practise_the_sentence(coach):
    room = Room(spoken(FIRST, 1.5, SAID), spoken(MEANT))
    async with sitting(coach, room, "Hello.") as pilot:
        app = pilot.app
        await press(pilot, "a")
        await shown(app, "How was your weekend?")
        await press(pilot, "space")
        await shown(app, "big shop")
        answering = app.state.answering
        assert answering.answer.result.transcribed
        while answering.answer.words[answering.answer.word].text != "shop":
            await pilot.press("left")
        await press(pilot, "w", "y", "f", *"ship", "enter")
        await shown(app, "big ship")
        await shown(app, "^^^^")
        assert answering.answer.words[-1].status == "mispronounced"
        [entry] = History().entries()
        assert (entry.kind, entry.title) == ("answer", "How was your weekend?")
        assert entry.sentence.text == entry.result.text == f"{FIRST} {MEANT}"

        await press(pilot, "enter")
        await shown(app, "What you said · 1/1")
        assert app.state.exercise.sentence.text == MEANT
        await press(pilot, "space", "a")
        await shown(app, "good day")
    assert f"(answer) {FIRST} {MEANT}" in run("history").out
    with History().transaction() as database:
        due = database.execute("SELECT text, due NOTNULL FROM sentences ORDER BY id").fetchall()
    assert [tuple(row) for row in due] == [(f"{FIRST} {MEANT}", 0), (MEANT, 1)]

    entry.result.models = "older"
    History().replace_result(entry.id, entry.result)
    assert rescore(History(), coach, quiet) == []
    again = next(History().entries()).result
    assert (again.models, again.text, again.transcribed) == (coach.models, entry.result.text, True)


async def test_noise_is_no_answer_and_the_place_among_the_questions_is_kept(coach):
    async with sitting(coach, Room(np.r_[hiss(0.5), hiss(2, 0.05)]), "Hello.") as pilot:
        await press(pilot, "a", "tab", "n", "space")
        await shown(pilot.app, "so there is no score")
        await press(pilot, "f", "right", "enter")
        await shown(pilot.app, "Answer the question first.")
        assert "Interviews · 2/20" in screen_text(pilot.app)
    assert History().ids() == []
    assert Answering.resume(bookmark.resume().places).question.text == "Why do you want this job?"


@pytest.mark.parametrize(
    ("word", "typed", "mended"),
    [
        (1, "went to", 'I went to - "home," now.'),
        (2, "Rome", 'I want - "Rome," now.'),
        (0, "", 'want - "home," now.'),
        (3, "", 'I want - "home,".'),
    ],
)
def test_a_correction_keeps_the_marks_around_its_word(word, typed, mended):
    sentence = Sentence('I want - "home," now.')
    answer = Exercise(sentence, Engine(Config()).expected(sentence), word=word)
    assert _with_word(answer, typed) == mended


def test_no_question_has_a_word_that_the_model_must_guess():
    scripts = [Engine(Config()).read(one) for topic in topics() for one in topic.sentences]
    assert len(scripts) == 60
    assert not [word.text for script in scripts for word in script.words if word.guessed]
