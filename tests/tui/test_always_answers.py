"""Impatient keys, and things that never finish."""

import asyncio
import random
import threading

import numpy as np
import pytest
from textual import events

from pronounce.config import load_config
from pronounce.history.store import History
from pronounce.practice.engine import Engine
from pronounce.tui import keys
from sitting import Room, deck_of, hiss, in_blocks, press, screen_text, shown, sitting, tone, until
from speech import say

TEXT = "I think this is the right way."
NEXT = "We call it a day."


def burst(app, *pressed):
    """As a terminal delivers them: all at once, with no time to draw in between."""
    for key in pressed:
        character = {"space": " ", "question_mark": "?"}.get(key, key if len(key) == 1 else None)
        app.post_message(events.Key(key, character))


@pytest.fixture
def never():
    """An event to wait on, which is set only when the test is over."""
    event = threading.Event()
    yield event
    event.set()


@pytest.mark.parametrize(("opening", "sign"), [("o", "Type to search"), ("t", "Type or paste")])
async def test_a_double_enter_chooses_once(coach, opening, sign):
    async with sitting(coach, Room(), TEXT) as pilot:
        app = pilot.app
        await pilot.press(opening)
        await shown(app, sign)
        await pilot.press(*"travel")
        burst(app, "enter", "enter", "enter")
        await until(lambda: app.state.exercise.sentence.text != TEXT)
        await press(pilot, "escape", "question_mark")
        await shown(app, "Drill this word")


@pytest.mark.parametrize("seed", range(3))
async def test_mashing_keys_breaks_nothing(coach, seed):
    chance = random.Random(seed)
    usual = [key.default for name, key in keys.KEYS.items() if name not in ("quit", "help")]
    mashed = [*usual, "question_mark", "tab", "backspace", "ctrl+p", *["enter", "escape"] * 4]
    room = Room(*[say(TEXT)] * 200)
    async with sitting(coach, room, TEXT, NEXT, config=load_config()) as pilot:
        app = pilot.app
        for _ in range(30):
            burst(app, *chance.choices(mashed, k=chance.randint(2, 8)))
            await asyncio.sleep(chance.choice([0, 0.02, 0.2]))
            assert "went wrong" not in (app.state.problem or "")
        for _ in range(4):
            await pilot.press("escape")
            await until(lambda: not app.workers)
        assert app.screen is app.practice
        await pilot.press("q")
        await until(lambda: app.return_code is not None)
    assert app.return_code == 0


async def test_a_long_text_left_behind_holds_up_neither_the_next_sentence_nor_quitting(
    coach, monkeypatch, never
):
    speaking, speak = threading.Event(), Engine.model_audio

    def slowly(engine, sentence):
        if len(sentence.text) > 1000:
            speaking.set()
            never.wait()
            return hiss(0.1)
        return speak(engine, sentence)

    monkeypatch.setattr(Engine, "model_audio", slowly)
    room = Room()
    async with sitting(coach, room, TEXT) as pilot:
        app = pilot.app
        app.practice.open_deck(deck_of(" ".join([NEXT] * 200)))
        await pilot.press("left")
        await shown(app, "-1000 of 1000")
        await until(speaking.is_set)
        await pilot.press("m", "m", "m", "m", "t", *"Hi", "enter")
        await until(lambda: len(room.played) == 2)
        await pilot.press("q")
        await until(lambda: app.return_code == 0)


async def test_a_key_ends_the_take_without_waiting_for_the_microphone(coach, never):
    def frozen():
        yield np.r_[hiss(0.2), say(TEXT)]
        never.wait()

    async with sitting(coach, Room(frozen()), TEXT) as pilot:
        await pilot.press("space")
        await shown(pilot.app, "recording")
        await press(pilot, "space")
        await shown(pilot.app, "take 1")


async def test_a_history_that_does_not_answer_holds_up_neither_feedback_nor_quitting(
    coach, monkeypatch, never
):
    monkeypatch.setattr(History, "save", lambda *_, **__: never.wait())
    async with sitting(coach, Room(say(TEXT)), TEXT) as pilot:
        await pilot.press("space")
        await shown(pilot.app, "take 1")
        await pilot.press("q")
        await shown(pilot.app, "1 take not saved")
        await pilot.press("q")
        await until(lambda: pilot.app.return_code == 0)


async def test_each_new_unsaved_take_is_warned_of(coach):
    blocker = History().folder
    blocker.parent.mkdir(parents=True, exist_ok=True)
    blocker.touch()
    async with sitting(coach, Room(say(TEXT), say(TEXT)), TEXT) as pilot:
        for warning in ("1 take not saved. Quit again", "2 takes not saved. Quit again"):
            await press(pilot, "space", "q")
            await shown(pilot.app, warning)
            pilot.app.clear_notifications()


async def test_a_take_being_scored_is_kept_though_the_learner_moves_on(coach, monkeypatch):
    moved_on, score = threading.Event(), Engine.score
    monkeypatch.setattr(Engine, "score", lambda *given: moved_on.wait() and score(*given))
    async with sitting(coach, Room(say(TEXT)), TEXT, NEXT) as pilot:
        await pilot.press("space")
        await shown(pilot.app, "Scoring")
        await pilot.press("n")
        moved_on.set()
        await press(pilot, "p")
        await shown(pilot.app, "take 1")
    assert len(History().ids()) == 1


async def test_lost_samples_are_a_notice_and_the_take_is_not_done(coach):
    def overflowing():
        yield tone(0.01) * 0
        room.overflow()
        yield from in_blocks(np.r_[hiss(0.3), coach.speak(TEXT)], 0.002)

    room = Room(coach.speak(TEXT), overflowing())
    async with sitting(coach, room, TEXT) as pilot:
        await press(pilot, "space")
        await shown(pilot.app, "✓ Done")
        for key in ("space", "c"):
            await press(pilot, key)
            await shown(pilot.app, "Part of the recording was lost")
            assert "Not done: the recording is broken" in screen_text(pilot.app)
    clean, broken = (entry.result for entry in History().entries())
    assert (clean.done, broken.done, broken.notices[0].kind) == (True, False, "overflow")
