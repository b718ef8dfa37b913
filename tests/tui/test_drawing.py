"""How each screen looks, drawn from written-out takes so that no weights are involved."""

import math
import subprocess
import sys
from datetime import timedelta

import pytest

from pronounce.config import Config
from pronounce.deck import Deck, Sentence
from pronounce.errors import InputError
from pronounce.history.store import History
from pronounce.practice.answering import Answering
from pronounce.practice.engine import Engine
from pronounce.practice.run_through import RunThrough
from pronounce.practice.session import Exercise
from pronounce.scoring.result import Insertion
from pronounce.tui import app as app_module
from pronounce.tui import setup
from pronounce.tui.app import PronounceApp
from pronounce.tui.trajectory import MapView
from sitting import NOON, Room, controller_for, deck_of, screen_text, shown, written_take

SHORT = "This was easy for us."
LONG = (
    "Then the weather finally cleared on Thursday afternoon, we walked along the river to the old "
    "railway bridge, bought three bottles of water from a friendly woman, and talked about "
    "everything that had happened since we last saw each other."
)


def spiral(count):
    radii = [0.1 + 1.1 * (1 - index / count) ** 1.5 for index in range(count)]
    angles = [2.4 + math.sin(index * 1.7) / 2 for index in range(count)]
    return [(r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True)]


def app_with(text=SHORT, points=(), translation=None, **settings):
    deck = Deck("Everyday English", (Sentence(text, translation=translation), Sentence("Next.")))
    controller = controller_for(None, Room(), deck, Config(**settings))
    exercise = controller.state.exercise
    exercise.model = written_take(text).recording
    exercise.expected = exercise.model.result.words
    for index, point in enumerate(points):
        exercise.add(written_take(text, 60.0 + index, wrong=[0], point=point))
    return PronounceApp(controller, opening=None)


@pytest.fixture(autouse=True)
def same_everywhere(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(app_module, "now", lambda: NOON)
    monkeypatch.setattr(app_module, "all_decks", lambda: ([deck_of(SHORT), deck_of(LONG)], []))
    monkeypatch.setattr(setup, "config_file", lambda: "config.toml")


@pytest.mark.parametrize(
    ("text", "takes", "size", "settings"),
    [
        pytest.param(SHORT, 0, (80, 24), {}, id="before a take"),
        pytest.param(SHORT, 4, (80, 24), {}, id="dark"),
        pytest.param(SHORT, 4, (80, 24), {"theme": "textual-light"}, id="light"),
        pytest.param(SHORT, 4, (80, 24), {"ascii": True}, id="ascii"),
        pytest.param(LONG, 30, (80, 24), {}, id="crowded"),
        pytest.param(LONG, 30, (200, 50), {}, id="large"),
    ],
)
def test_practice(snap_compare, text, takes, size, settings):
    assert snap_compare(app_with(text, spiral(takes), **settings), terminal_size=size)


def test_extra_speech_a_guess_the_focus_and_a_translation(snap_compare):
    app = app_with("I do like this song.", translation="Me gusta [b]esta[/] canción.")
    extra = [
        Insertion(after=-1, kind="filler", start=0, end=0.1),
        Insertion(after=1, kind="word", text="not", start=0.7, end=0.8),
    ]
    take = written_take("I do like this song.", insertions=extra, focus=["AX", "TH"])
    take.result.words[4].guessed = True
    app.state.exercise.add(take)
    assert snap_compare(app)


async def test_extra_speech_has_its_place_but_never_the_cursor():
    app = app_with("I do like it.")
    extra = [Insertion(after=1, kind="word", start=0.7, end=0.8)]
    app.state.exercise.add(written_take("I do like it.", insertions=extra, point=(0, 0)))
    async with app.run_test() as pilot:
        await shown(app, "I do (extra word) like it.")
        await shown(app, "Not done: you added to the sentence.")
        await pilot.press("right", "right", "enter")
        await shown(app, "like laɪk")


async def test_a_config_that_has_taken_a_newer_key_keeps_it():
    app = app_with(points=spiral(2), keys={"earlier_take": "f"})
    async with app.run_test() as pilot:
        await pilot.press("f")
        await shown(app, "take 1/2")
        await pilot.press("?")
        await shown(app, "ctrl+p Correct")


def test_no_color(snap_compare, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(app_with(points=spiral(4)))


SCREENS = {
    "intonation": ("i", "semitones"),
    "details": ("enter", "fluency 88"),
    "help": ("?", "Drill this word"),
    "decks": ("o", "Type to search"),
    "correction": ("f", "in use now"),
    "typing": ("t", "Type or paste"),
    "progress": ("g", "weakest sounds"),
    "setup": ("u", "Changes are kept"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, name):
    for day in range(8 if name == "progress" else 0):
        History().save(written_take(score=80.0 - 4 * day, wrong=[0], at=NOON - timedelta(day)))

    async def go_there(pilot):
        key, sign = SCREENS[name]
        await pilot.press(key)
        await shown(pilot.app, sign)
        for box in pilot.app.screen.query("Input"):
            box.cursor_blink = False

    assert snap_compare(app_with(points=spiral(4)), run_before=go_there)


async def test_ascii_mode_draws_nothing_else_on_any_screen():
    async with app_with("This café’s easy.", spiral(12), ascii=True).run_test() as pilot:
        await shown(pilot.app, "dh sounded like z")
        for key, sign in [*SCREENS.values(), ("ctrl+p", "Search for commands")]:
            await pilot.press(key)
            await shown(pilot.app, sign)
            assert screen_text(pilot.app).isascii()
            await pilot.press("escape")


async def test_the_cursors_word_stays_in_view_at_any_size():
    async with app_with(LONG, spiral(3)).run_test() as pilot:
        await pilot.press("left")
        for size in [(200, 50), (20, 6), (1, 1), (44, 20)]:
            await pilot.resize_terminal(*size)
        await shown(pilot.app, "oth·er.")
        await shown(pilot.app, "-40 of 40")


async def test_takes_that_coincide_each_keep_a_number_that_can_be_clicked():
    async with app_with(points=[(0.4, 0.2)] * 5).run_test() as pilot:
        view = pilot.app.screen.query_one(MapView)
        rows = view.render().plain.splitlines()
        assert {"1", "2", "3", "4", "5"} <= set(" ".join(rows).replace(".", " ").split())
        y = next(y for y, row in enumerate(rows) if "2" in row)
        await pilot.click(view, offset=(rows[y].index("2") + 2, y + 1))
        await shown(pilot.app, "take 2/5")


async def test_a_drawn_point_never_moves():
    app = app_with(points=[(0.3, 0.1)])
    async with app.run_test():
        view = app.screen.query_one(MapView)
        before = view.render().plain.index("1")
        app.state.exercise.add(written_take(point=(-40.0, 9.0)))
        drawn = view.render().plain
        assert (drawn.index("1"), drawn.count("2")) == (before, 1)


async def test_markup_in_a_sentence_stays_text():
    async with app_with("Say [bold]it[/] [@click=app.quit]", [(1, 0)]).run_test(
        size=(200, 24)
    ) as pilot:
        assert "[bold]it[/]" in screen_text(pilot.app).replace("·", "")
        await pilot.press("right", "enter")
        await shown(pilot.app, "bold]it")


async def test_keys_can_be_remapped():
    app = app_with(points=spiral(2), keys={"help": "f1", "earlier_take": "[", "record": "x"})
    async with app.run_test() as pilot:
        await pilot.press("?", "[")
        await shown(app, "take 1/2")
        await shown(app, "x record")
        await pilot.press("f1")
        await shown(app, "[ Earlier take")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"keys": {"recrod": "x"}}, "no action called recrod"),
        ({"keys": {"record": "spcae"}}, "spcae.* is not a key"),
        ({"keys": {"record": "n"}}, "both record and next"),
        ({"theme": "drak"}, "no theme called drak"),
    ],
)
def test_a_mistake_in_the_config_is_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        app_with(**settings)


def test_the_first_paint_waits_for_nothing_slow():
    script = """
import sys
from pronounce.config import Config
from pronounce.practice.bookmark import resume
from pronounce.tui.app import practice_app

app = practice_app(resume(), Config())
app.controller.start = lambda activity: app.exit(list(sys.modules))
print(*app.run(headless=True))
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "textual" in loaded
    assert not loaded & {"torch", "numba", "numpy", "av", "sounddevice", "piper", "pronounce.text"}


def test_the_report_of_a_run_through(snap_compare):
    app, texts = app_with(), (SHORT, LONG, "Thank you all for [/b] coming.")
    extra = [
        Insertion(after=4, kind="word", start=1.8, end=5.0),
        Insertion(after=9, kind="filler", text="um", start=6.0, end=6.3),
    ]
    take = written_take(" ".join(texts), wrong=[0, 7], insertions=extra)
    for word in take.result.words[14:20]:
        word.status = "omitted"
    lines = list(map(Sentence, texts))
    scripts = list(map(Engine(Config()).read, lines))
    app.state.run_through = RunThrough(app.state.session.deck, lines, scripts, take=take)

    async def go_there(pilot):
        await pilot.press("v")
        await shown(pilot.app, "This: ð")

    assert snap_compare(app, run_before=go_there)


def test_an_answer(snap_compare):
    app = app_with()
    answering = app.state.answering = Answering.resume({})
    take = written_take(LONG, wrong=[2], transcribed=True)
    take.result.words[8].unsure = True
    answering.answers[answering.question.text] = answer = Exercise(take.sentence)
    answer.add(take)
    app.controller.start = lambda activity: None  # the question is not spoken

    async def go_there(pilot):
        await pilot.press("a")
        await shown(pilot.app, "score 70")

    assert snap_compare(app, run_before=go_there)
