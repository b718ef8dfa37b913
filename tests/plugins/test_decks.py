"""Plugins that add decks."""

import sys

import pytest

from commands import run
from pronounce.practice import bookmark, plugin_decks
from pronounce.practice.decks import all_decks, load_deck
from pronounce.practice.session import Session
from pronounce.scoring.registry import Registry
from sitting import Room, press, shown, sitting

WARD = """
from pathlib import Path
from pronounce import Scorer, hookimpl

print("a stray print")

class Stern(Scorer):
    name = "stern"

@hookimpl
def pronounce_scorers():
    return [Stern]

@hookimpl
def pronounce_decks():
    return Path(__file__).parent.glob("*.txt")
"""
HOOK = "from pronounce import hookimpl\n@hookimpl\ndef pronounce_decks"


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setattr(plugin_decks, "cache_dir", lambda: tmp_path / "cache")
    modules = []

    def install(name, code, groups=("decks",)):
        modules.append(module := f"{name}_plugin")
        (tmp_path / f"{module}.py").write_text(code)
        (about := tmp_path / f"{module}-1.dist-info").mkdir()
        (about / "METADATA").write_text(f"Name: {module}\nVersion: 1\n")
        points = (f"[pronounce.{group}]\n{name} = {module}\n" for group in groups)
        (about / "entry_points.txt").write_text("".join(points))
        monkeypatch.syspath_prepend(tmp_path)

    (tmp_path / "travel.txt").write_text("# On the ward\nWhere does it hurt?\nBreathe in.\n")
    yield install
    for module in modules:
        sys.modules.pop(module, None)


def test_a_plugins_deck_is_listed_and_hides_no_other(install):
    install("ward", WARD)
    listed = run("decks")
    assert listed.out.splitlines()[-1].split() == ["ward:travel", "2", "On", "the", "ward"]
    assert (listed.code, "stray" in listed.out) == (0, False)
    assert load_deck("ward:travel").sentences[1].text == "Breathe in."
    assert load_deck("travel").title != "On the ward"
    assert "no deck or file called ward:none" in run("practice", "ward:none").err


async def test_the_picker_opens_it(coach, install):
    install("ward", WARD)
    async with sitting(coach, Room(), "Hello.") as pilot:
        await press(pilot, "o")
        await shown(pilot.app, "Type to search")
        await press(pilot, *"ward:", "enter")
        await shown(pilot.app, "On the ward")
        await shown(pilot.app, "hurt")


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("import no_such_module", "no_such_module"),
        ("raise SystemExit(1)", "SystemExit"),
        ("", "gives no decks"),
        (f"{HOOK}(): 1 / 0", "ZeroDivisionError"),
        (f"{HOOK}(): return [7]", "TypeError"),
        (f"{HOOK}(level): return []", "level"),
        (f"{HOOK}(): return ['gone.txt']", "gone.txt"),
        ("import time; time.sleep(5)", "no answer"),
    ],
)
def test_a_broken_plugin_is_named_and_harms_no_other(install, monkeypatch, code, complaint):
    monkeypatch.setattr(plugin_decks, "PATIENCE_SECONDS", 1)
    install(f"broken{len(code)}", code)
    install("ward", WARD)
    decks, [problem] = all_decks()
    assert complaint in problem
    assert {"everyday", "ward:travel"} <= {deck.source for deck in decks}


def test_one_plugin_can_give_both_scorers_and_decks(install):
    install("stern", WARD, ("decks", "scorers"))
    registry = Registry()
    assert [file.name for file in registry.deck_files("stern")] == ["travel.txt"]
    assert registry.find("stern").name == "stern"
    assert registry.find("dtw").name == "dtw"


def test_listing_decks_imports_no_scorer(install):
    install("stern", WARD, ["scorers"])
    assert all_decks()[1] == []
    assert "stern_plugin" not in sys.modules


def test_the_screen_opens_on_a_plugins_deck_without_importing_it(install):
    install("ward", WARD)
    bookmark.Bookmark(Session(all_decks()[0][-1])).save().result()
    del sys.modules["ward_plugin"]
    assert bookmark.resume().deck.title == "On the ward"
    assert "ward_plugin" not in sys.modules
