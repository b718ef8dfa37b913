"""From the deck picker to practising with the real speaker."""

import threading

import numpy as np
from textual import events

from episode import SENTENCES, episode, subtitles, write_video
from pronounce.audio.files import read_audio
from pronounce.history.store import History
from pronounce.importing.draft import Draft
from pronounce.practice.decks import decks_folder
from sitting import Room, press, shown, sitting, until
from speech import say


async def choose(pilot, path):
    pilot.app.screen.query_one("Input").clear()
    pilot.app.post_message(events.Paste(str(path)))
    await until(lambda: pilot.app.screen.query_one("Input").value == str(path))
    await pilot.press("enter")


async def test_import_then_listen_repeat_and_shadow(coach, tmp_path):
    subtitles().save(tmp_path / "english.srt")
    video = write_video(tmp_path / "travel.mp4", episode()[0])
    room = Room(say(SENTENCES[0]), coach.speak(SENTENCES[0]))
    async with sitting(coach, room, "Hello.") as pilot:
        app = pilot.app
        await press(pilot, "o", "tab")
        await choose(pilot, write_video(tmp_path / "silent.mp4"))
        await shown(app, "has no sound")
        await choose(pilot, tmp_path / "english.srt")
        await shown(app, "Now choose the video")
        await choose(pilot, video)
        await shown(app, "Made the deck travel-2: 4 sentences.")
        await until(lambda: not app.controller.busy)
        clip = read_audio(app.state.exercise.sentence.reference)
        assert np.corrcoef(room.played[-1], clip)[0, 1] > 0.99
        await press(pilot, "space", "s")
        await shown(app, "DTW")
    assert [entry.sentence.reference.suffix for entry in History().entries()] == [".flac"] * 2


async def test_it_shows_progress_and_escape_leaves_nothing(coach, tmp_path, monkeypatch):
    add, go_on = Draft.add, threading.Event()
    monkeypatch.setattr(Draft, "add", lambda *given: go_on.wait() and add(*given))
    video = write_video(tmp_path / "show.mkv", episode()[0], [subtitles()])
    async with sitting(coach, Room(), "Hello.") as pilot:
        await press(pilot, "o", "tab")
        await choose(pilot, video)
        await shown(pilot.app, "Importing ···")
        await pilot.press("escape")
        await until(lambda: pilot.app.state.activity is None)
        go_on.set()
        await until(lambda: not pilot.app.controller.busy)
        await shown(pilot.app, "Everyday English")
        assert (pilot.app.state.loading, pilot.app.state.problem) == (None, None)
    assert not list(decks_folder().iterdir())
