"""Correcting a word on the real screen, and what keeps a word's reading."""

from pathlib import Path

import pytest

from pronounce.config import load_config
from pronounce.deck import Deck, Sentence
from pronounce.practice.session import arpabet
from sitting import Room, press, screen_text, shown, sitting
from speech import say

NAME = "Xiaoming is here."


@pytest.fixture
def own_coach(coach, monkeypatch):
    """The shared coach, reading this test's My words."""
    monkeypatch.setattr(coach, "config", load_config())
    return coach


def entries():
    path = Path(load_config().my_words)
    lines = path.read_text().splitlines() if path.exists() else []
    return [line for line in lines if not line.startswith("#")]


def sounds(word):
    return " ".join(arpabet(word))


async def test_a_guess_is_marked_and_respelt_and_then_is_the_model(own_coach):
    room = Room(say(NAME, "SH AW1 M IH0 NG | _ | _"))
    async with sitting(own_coach, room, NAME, config=load_config()) as pilot:
        app = pilot.app
        await shown(app, "a guess, so it is not scored. Press f to correct it")
        await press(pilot, "d")
        assert app.state.exercise.expected[0].guessed
        await press(pilot, "f", *"SHOW-ming")
        await shown(app, "ˈʃaʊ·mɪŋ what you typed")
        heard = len(room.played)
        await press(pilot, "tab")
        assert (len(room.played), entries()) == (heard + 1, [])
        await press(pilot, "enter", "space")
        assert entries() == ["Xiaoming = SHOW-ming"]
        exercise = app.state.exercise
        for result in (exercise.model.result, exercise.result):
            assert sounds(result.words[0]) == "SH AW1 M IH0 NG"
        assert "???" not in screen_text(app)


async def test_choose_another_reading_then_ignore_the_word_then_forget_that(own_coach):
    async with sitting(own_coach, Room(), "Live it.", config=load_config()) as pilot:
        exercise = pilot.app.state.exercise
        first = sounds(exercise.expected[0])
        await press(pilot, "f", "down", "enter")
        assert {first, sounds(exercise.expected[0])} == {"L IH1 V", "L AY1 V"}
        await press(pilot, "f", "up", "up", "enter")
        assert exercise.expected[0].guessed and entries() == ["[Live] it = ignore"]
        await press(pilot, "f", "up", "enter")
        assert (sounds(exercise.expected[0]), entries()) == (first, [])


async def test_what_cannot_be_read_is_explained_and_enter_saves_nothing(own_coach):
    async with sitting(own_coach, Room(), NAME, config=load_config()) as pilot:
        await press(pilot, "f", *"[/]7", "enter")
        assert pilot.app.screen.mistake and entries() == []
        await shown(pilot.app, pilot.app.screen.mistake[:40])


async def test_say_it_and_confirm_what_was_heard(own_coach):
    room = Room(say("banana"))
    async with sitting(own_coach, room, NAME, config=load_config()) as pilot:
        await press(pilot, "f", "up", "up", "up", "enter")
        await shown(pilot.app, "what was heard")
        assert (entries(), len(room.played)) == ([], 2)
        await press(pilot, "enter")
        [entry] = entries()
        assert entry == f"Xiaoming = {sounds(pilot.app.state.exercise.expected[0])}"
        assert " N " in entry


@pytest.mark.parametrize("phones", ["P ER1 M IH0 T", "P ER0 M IH1 T"])
async def test_a_drilled_word_keeps_its_sentences_reading(coach, phones):
    deck = Deck("Stress", (Sentence("Permit me.", phones=f"permit = {phones}"),))
    async with sitting(coach, Room(say("permit", phones)), deck=deck) as pilot:
        await press(pilot, "d", "space")
        exercise = pilot.app.state.exercise
        assert exercise.sentence == Sentence("Permit", phones=phones)
        assert sounds(exercise.expected[0]) == sounds(exercise.result.words[0]) == phones
