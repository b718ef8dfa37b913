"""Each thing that a learner does, on the real screen with the real models."""

import numpy as np
import pytest
from msgspec.structs import replace
from textual import events

from pronounce.audio.files import write_audio
from pronounce.config import MODEL_VOICES, Config, load_config
from pronounce.errors import SetupError
from pronounce.history.store import History
from pronounce.practice import activities
from pronounce.practice.controller import Controller
from pronounce.practice.decks import Deck, Sentence, demo_deck
from pronounce.practice.demo import DemoHeadset
from pronounce.practice.engine import Engine
from pronounce.practice.equipment import Equipment
from pronounce.practice.recording import Recording
from pronounce.practice.session import Session
from pronounce.practice.state import State
from pronounce.scoring.done import distance, faults
from pronounce.tui.app import PronounceApp
from pronounce.tui.sentence import SentenceView
from pronounce.tui.signal import SignalView
from sitting import (
    Room,
    deck_of,
    hiss,
    in_blocks,
    press,
    screen_text,
    shown,
    sitting,
    tone,
    until,
    written_take,
)
from speech import say

TEXT = "I think this is the right way."
NEXT = "We call it a day."


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(activities, "READING_SECONDS", 0)
    monkeypatch.setattr(activities, "ROOM_SECONDS", 0)


async def test_listen_record_replay_and_move_on(coach):
    room = Room(say(TEXT), say(TEXT))
    async with sitting(coach, room, TEXT, NEXT) as pilot:
        app = pilot.app
        assert [len(clip) for clip in room.played] == [len(coach.speak(TEXT))]
        await shown(app, "θɪŋk")
        await press(pilot, "space", "space")
        await shown(app, "take 2")
        await shown(app, "Same distance")
        await press(pilot, "up", "y", "m", "i")
        await shown(app, "take 1/2")
        assert len(room.played) == 3
        drawn = app.screen.query_one(SignalView).render().plain
        assert sum("\u2800" < mark <= "\u28ff" for mark in drawn) > 3  # the melodies, in Braille
        await press(pilot, "n")
        await shown(app, "2/2")
        assert "take" not in screen_text(app)
        await press(pilot, "p")
        await shown(app, "take 1/2")
    assert [entry.result.models for entry in History().entries()] == [coach.models] * 2


async def test_zoom_in_on_a_word_and_drill_it(coach):
    room = Room(say(TEXT), say("think"))
    async with sitting(coach, room, TEXT) as pilot:
        session = pilot.app.state.session
        await press(pilot, "space")
        view = pilot.app.screen.query_one(SentenceView)
        await pilot.click(view, offset=(view.render().plain.index("think") + 1, 1))
        await until(lambda: len(room.played) == 2)
        await press(pilot, "l")
        whole, pair, slow = map(len, room.played)
        assert session.exercise.word == 1
        assert pair < whole and slow > 1.3 * pair
        await press(pilot, "d", "space")
        assert session.exercise.sentence == Sentence("think", phones="TH IH1 NG K")
        assert session.exercise.take.result.text == "think"
        await press(pilot, "d")
        assert (session.exercise.sentence.text, len(session.exercise.takes)) == (TEXT, 1)


async def test_the_leading_scorer_is_swapped_on_the_take_just_made(coach):
    async with sitting(coach, Room(say(TEXT)), TEXT) as pilot:
        exercise = pilot.app.state.exercise
        await press(pilot, "space", "c", "c")
        await shown(pilot.app, f"dtw {exercise.take.result.scorers['dtw']['score']:.0f}")
        await shown(pilot.app, "With dtw in the lead")
        while exercise.second_opinion:
            await press(pilot, "c")
        assert exercise.result.scored_by == "rater"
    assert [entry.result.scored_by for entry in History().entries()] == ["rater"]


async def test_a_refused_take_is_explained_and_gets_no_point(coach):
    room = Room(say("Please bring seven yellow umbrellas tomorrow."), hiss(1))
    async with sitting(coach, room, TEXT) as pilot:
        await press(pilot, "space")
        await shown(pilot.app, "did not sound like this sentence")
        await press(pilot, "space", "i", "enter", "escape")
        await shown(pilot.app, "No speech was heard")
        assert pilot.app.state.exercise.takes == []


async def test_while_recording_only_stopping_and_cancelling_work(coach):
    def endless():
        while True:
            yield from (
                block for block, _ in zip(in_blocks(tone(0.1), 0.05), range(4), strict=False)
            )

    room = Room(endless())
    async with sitting(coach, room, TEXT, NEXT) as pilot:
        await pilot.press("space")
        await shown(pilot.app, "recording █")
        await pilot.press("n", "m", "g", "ctrl+p")
        await press(pilot, "escape")
        await shown(pilot.app, "1/2")
        assert (len(room.played), History().ids()) == (1, [])


async def test_shadowing_gives_the_dtw_score_and_the_lag_but_never_for_an_echo(coach):
    room = Room(np.r_[hiss(0.6), say(TEXT)], 0.2 * coach.speak(TEXT))
    async with sitting(coach, room, TEXT) as pilot:
        await press(pilot, "s")
        [take] = pilot.app.state.exercise.takes
        await shown(
            pilot.app, f"DTW {take.result.scorers['dtw']['score']:.0f}, {abs(take.lag):.1f} s"
        )
        await press(pilot, "s")
        await shown(pilot.app, "Shadowing needs headphones")
    assert [entry.lag for entry in History().entries()] == [take.lag]


async def test_hands_free_goes_through_the_deck_until_the_learner_is_silent(coach, monkeypatch):
    monkeypatch.setattr(activities, "HANDS_FREE_TRIES", 1)
    room = Room(say(TEXT), say(NEXT))
    async with sitting(coach, room, TEXT, NEXT) as pilot:
        await press(pilot, "h")
    assert [entry.sentence.text for entry in History().entries()] == [TEXT, NEXT]
    assert len(room.played) == 4


async def test_a_teachers_recording_is_the_model(coach, tmp_path):
    write_audio(tmp_path / "teacher.wav", say(TEXT))
    room = Room(say(TEXT), say(TEXT))
    async with sitting(coach, room, TEXT) as pilot:
        await press(pilot, "space")
        pilot.app.practice.open_deck(Deck("Class", (Sentence(TEXT, tmp_path / "teacher.wav"),)))
        await press(pilot, "m", "space")
    assert len(room.played[-1]) == len(say(TEXT))
    voices, teacher = (entry.result.scorers["dtw"]["distance"] for entry in History().entries())
    assert teacher < voices


async def test_pick_a_deck_paste_a_sentence_and_use_the_palette(coach):
    async with sitting(coach, Room(), TEXT) as pilot:
        app = pilot.app
        await pilot.press("o")
        await shown(app, "Type to search")
        await pilot.press(*"trav", "enter")
        await until(lambda: "trav" in str(app.state.session.deck.source))
        await pilot.press("ctrl+p", *"your own")
        await shown(app, "Key: t")
        await until(lambda: "Key: esc" not in screen_text(app))
        await pilot.press("enter")
        await shown(app, "Type or paste")
        app.post_message(events.Paste("We call\nit a day."))
        await shown(app, NEXT)
        await press(pilot, "enter")
        assert app.state.exercise.sentence.text == NEXT
        await press(pilot, "t", "你", "enter", "space", "d", "enter", "escape")
        assert "English" in app.state.problem


async def test_coming_back_offers_review_a_drill_and_rescoring(coach):
    for score in (40.0, 70.0, 50.0, 55.0):
        take = written_take(NEXT, score, wrong=[1], models="older")
        take.recording = Recording(say(NEXT), take.result)
        History().save(take)
    room = Room()
    async with sitting(coach, room, TEXT) as pilot:
        app = pilot.app
        await shown(app, "1 sentence due for review")
        await shown(app, "The models have changed since 4 takes")
        app.clear_notifications()
        await press(pilot, "r")
        await shown(app, "Review · 1/1")
        await pilot.press("e")
        await shown(app, "Weak sounds: k")
        await press(pilot, "g")
        await shown(app, f"40 → 70 {NEXT}")
        await press(pilot, "enter")
        assert len(room.played[-1]) > 2 * len(say(NEXT))
        await press(pilot, "r")
        await until(lambda: "40 →" not in screen_text(app))
        assert {entry.result.models for entry in History().entries()} == {coach.models}


async def test_set_up_is_used_at_once_and_remembered(coach):
    room, before = Room(tone(3), say(TEXT)), load_config()
    async with sitting(coach, room, TEXT) as pilot:
        app = pilot.app
        await pilot.press("u")
        await until(
            lambda: (
                app.screen.query("#microphone")
                and len(app.screen.query_one("#microphone")._options) == 3
            )
        )
        await press(pilot, "enter", "end", "enter", "tab", "enter")
        assert (room.opened, len(room.played)) == (["Webcam"], 2)
        chosen = {"voice": MODEL_VOICES[1], "speed": 0.8, "save_audio": False, "theme": "nord"}
        for key, value in chosen.items():
            app.screen.query_one(f"#{key}").value = value
        await press(pilot, "escape", "m")
        assert len(room.played[-1]) == round(len(coach.speak(TEXT, voice=MODEL_VOICES[1])) / 0.8)
        room.plugged["input"].remove("Webcam")
        await press(pilot, "space")
        await shown(app, "Webcam is unplugged")
        await shown(app, "take 1")
    assert load_config() == replace(before, microphone="Webcam", **chosen)
    assert [entry.audio for entry in History().entries()] == [None]


async def test_with_no_microphone_it_opens_and_recovers_when_one_is_plugged_in(coach):
    def unplugged():
        yield tone(0.5)
        raise SetupError("The microphone stopped.")

    room = Room(unplugged(), say(TEXT))
    room.plugged["input"] = []
    async with sitting(coach, room, TEXT) as pilot:
        await press(pilot, "space")
        await shown(pilot.app, "Plug in a headset. To look around without one, run: pronounce demo")
        room.plugged["input"] = ["Headset"]
        await press(pilot, "space")
        await shown(pilot.app, "The microphone stopped.")
        await press(pilot, "space")
        await shown(pilot.app, "take 1")


async def test_a_take_that_cannot_be_saved_is_shown_and_not_abandoned(coach):
    blocker = History().folder
    blocker.parent.mkdir(parents=True, exist_ok=True)
    blocker.touch()
    async with sitting(coach, Room(say(TEXT)), TEXT) as pilot:
        await press(pilot, "space")
        await shown(pilot.app, "1 take not saved yet")
        await pilot.press("q")
        await shown(pilot.app, "Quit again to leave without")
        blocker.unlink()
        await pilot.press("q")
    assert History().ids() == [1]


async def test_the_demo_improves_with_no_sound_card_and_saves_nothing(coach, monkeypatch):
    monkeypatch.setattr(DemoHeadset, "block_seconds", 0.002)
    room = Room()
    room.plugged = {"input": [], "output": []}
    session = Session(deck_of(demo_deck().sentences[0].text))
    engine = Engine(Config(), coach)
    equipment = Equipment(engine, DemoHeadset(Config(), engine, room))
    controller = Controller(State(session, Config(), None), lambda config: equipment)
    async with PronounceApp(controller, activities.demonstrate).run_test() as pilot:
        await shown(pilot.app, "take 4")
        await shown(pilot.app, "Done")
    first, *_, last = (take.result for take in session.exercise.takes)
    assert faults(first) > faults(last) and distance(first) > distance(last)
    assert not History().folder.exists()
