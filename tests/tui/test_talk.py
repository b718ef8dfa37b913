"""Rehearsing a talk, on the real screen with the real models."""

import errno
import threading
import wave

import numpy as np
from textual import events

from commands import run
from pronounce.config import Config, load_config
from pronounce.errors import SetupError
from pronounce.history.drafts import About, Draft
from pronounce.history.overview import overview
from pronounce.history.rescoring import rescore
from pronounce.history.store import History
from pronounce.practice.decks import load_deck
from pronounce.practice.take import now
from pronounce.progress import quiet
from sitting import BLOCK, NOON, Room, press, screen_text, shown, sitting, until
from speech import say
from talk import LINES, spoken

A, B, C, D, E = LINES


def microphone(samples, ending=None):
    """It gives those samples at once, and then fails with `ending` or waits."""
    yield from np.array_split(samples, len(samples) // BLOCK)
    if ending:
        raise ending
    threading.Event().wait()


async def speak(pilot, samples):
    await press(pilot, "v")
    await pilot.press("space")
    await until(lambda: pilot.app.state.run_through.seconds == len(samples) / 16000)


def drafts():
    return sorted(History().drafts_folder.glob("*"))


async def test_paste_a_talk_correct_its_guesses_and_practise_a_line(coach):
    text = "Hello, I am Dr. Zhenyaq from the\nbank. I think this is the right\nway. Ask Vlorbix."
    room = Room(say(B))
    async with sitting(coach, room, E, config=load_config()) as pilot:
        app = pilot.app
        await pilot.press("t")
        app.post_message(events.Paste(text))
        await shown(app, "17 words")
        await pilot.press("enter")
        await shown(app, "new words")
        await press(pilot, "tab", "enter")
        await shown(app, "How do you say Zhenyaq?")
        await press(pilot, *"JEN-ya", "enter")
        await until(lambda: "Vlorbix" in screen_text(app) and len(app.screen.guesses) == 1)
        await press(pilot, "escape")
        await shown(app, "1/3")
        assert not any(word.guessed for word in app.state.exercise.words)
        await press(pilot, "n", "space")
        await shown(app, "take 1")
    assert load_deck(app.state.session.deck.source).sentences[1].text == B


async def test_open_a_file_and_be_told_of_a_bad_one(coach, tmp_path):
    (tmp_path / "talks").mkdir()
    (tmp_path / "talks" / "a [b]bad.docx").write_text("not Word's")
    (tmp_path / "talks" / "my talk.md").write_text(f"# Monday\n\n{A} **{B}**\n")
    async with sitting(coach, Room(), E) as pilot:
        await press(pilot, "o", "tab")
        pilot.app.post_message(events.Paste(f"'{tmp_path}/ta'"))
        await shown(pilot.app, "talks/")
        await press(pilot, "enter")
        await shown(pilot.app, "my talk.md")
        await press(pilot, "enter")
        await shown(pilot.app, "a [b]bad.docx is damaged")
        await press(pilot, "down", "enter")
        await shown(pilot.app, "Monday · 1/2")


async def test_a_run_through_from_the_top_to_a_drill(coach):
    wrong = say(D, "DH AH0 | B IH1 G | SH AA1 P | W AH0 Z | S L OW1 L IY0 | M UW1 V IH0 NG")
    samples = spoken(A, 12, B, wrong, E, 3)
    room = Room(microphone(samples))
    async with sitting(coach, room, *LINES) as pilot:
        app = pilot.app
        await speak(pilot, samples)
        await until(lambda: A not in screen_text(app))  # it has scrolled
        [sound] = History().drafts_folder.glob("*.wav")
        with wave.open(str(sound)) as so_far:
            assert so_far.getnframes() == len(samples)
        await press(pilot, "space")
        await shown(app, "Skipped 6 words: We have three …")
        await shown(app, "words a minute")
        await shown(app, "^ship")
        await press(pilot, "down", "y")
        assert abs(len(room.played[-1]) - len(say(B))) < 8000
        await press(pilot, "d")
        await shown(app, "Problem words · 1/")
        assert "ship" in [word.text for word in app.state.session.deck.sentences]
        await press(pilot, "v", "down", "down", "enter")
        await shown(app, "Everyday English · 3/5")
    history = History()
    [entry] = history.entries()
    assert (entry.kind, len(entry.result.words), drafts()) == ("run-through", 31, [])
    assert run("history").out.endswith("(run-through) Everyday English\n")
    seen = overview(history, now().date().replace(year=2100, day=1))
    assert (seen.takes, seen.review, seen.journeys) == (1, None, [])

    score, entry.result.models = entry.result.score, "older"
    history.replace_result(entry.id, entry.result)
    assert rescore(history, coach, quiet) == []
    [entry] = history.entries()
    assert entry.result.models == coach.models and abs(entry.result.score - score) < 2


async def test_neither_escape_nor_a_full_disk_loses_it(coach, monkeypatch):
    def full(draft, block):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Draft, "add", full)
    samples = spoken(A, B)
    async with sitting(coach, Room(microphone(samples)), *LINES) as pilot:
        await speak(pilot, samples)
        await shown(pilot.app, "No space left")
        await press(pilot, "escape")
        await shown(pilot.app, "you stopped 17 words before the end")
    assert (History().ids(), drafts()) == ([1], [])


async def test_an_unplugged_microphone_ends_it_and_audio_is_kept_only_if_wanted(coach):
    room = Room(microphone(spoken(A, B), SetupError("The microphone stopped.")))
    async with sitting(coach, room, *LINES, config=Config(save_audio=False)) as pilot:
        await press(pilot, "v", "space")
        await shown(pilot.app, "Recording stopped early. The microphone stopped.")
    [entry] = History().entries()
    assert entry.result.score and (entry.audio, drafts()) == (None, [])


async def test_the_next_sitting_rescues_one_that_a_crash_left(coach):
    crashed, under_way = Draft.new(History()), Draft.new(History())
    for draft in (crashed, under_way):
        draft.begin(About("Monday", "\n".join(LINES), None, NOON))
        draft.add(spoken(A, B))
    crashed.release()
    async with sitting(coach, Room(), E) as pilot:
        await shown(pilot.app, "Your unfinished run-through")
    [entry] = History().entries()
    assert (entry.title, entry.at, entry.result.status) == ("Monday", NOON, "ok")
    assert under_way.sound.exists() and not crashed.sound.exists()
    under_way.discard()
