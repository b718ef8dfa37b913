"""What a plugin's author does: follow the tutorial, copy the example, run the contract test."""

import itertools
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from unittest import mock

import pytest

from classroom import furnish
from pronounce import Coach, Verdict
from pronounce.config import DEFAULT_SCORERS
from pronounce.scoring.contract import check_scorer
from pronounce_dtw import pronounce_scorers
from rated import write_speechocean
from speech import say
from test_docs import ROOT, blocks, execute

TUTORIAL = ROOT / "docs" / "plugins.md"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(folder):
        target = tmp_path / "site"
        offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
        pip = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, folder]
        subprocess.run(pip, check=True)
        monkeypatch.syspath_prepend(target)

    return install


def test_the_tutorial_works_from_an_empty_folder(install, tmp_path, monkeypatch):
    furnish(tmp_path)
    write_speechocean(tmp_path / "speechocean762")
    monkeypatch.chdir(tmp_path)
    lines = []
    for block in blocks(TUTORIAL):
        if block.marker == "file":
            Path(block.value).parent.mkdir(parents=True, exist_ok=True)
            Path(block.value).write_text(block.code, encoding="utf-8")
        elif block.language == "python":
            exec(block.code, {})
        elif block.language == "sh":
            for line in block.commands:
                lines.append(line)
                if line.startswith("pip install"):
                    install(line.split()[-1])
                else:
                    execute(line, monkeypatch)
    assert lines[-1].startswith("pronounce evaluate") and lines[-1].endswith("--scorer mine")


def test_every_part_of_a_verdict_is_documented():
    text = TUTORIAL.read_text(encoding="utf-8")
    assert [field.name for field in fields(Verdict) if f"| `{field.name}` |" not in text] == []


def test_the_example_installs_and_finds_a_wrong_word(install, tmp_path):
    install(shutil.copytree(ROOT / "plugins" / "example", tmp_path / "example"))
    coach = Coach(["gop"])
    check_scorer("gop", coach)
    text = "Look at the ship."
    right, wrong = (coach.score(say(said), text) for said in (text, "Look at the shop."))
    assert right.scored_by == "gop"
    assert right.score > wrong.score
    assert [result.words[-1].status for result in (right, wrong)] == ["ok", "mispronounced"]


@pytest.mark.parametrize("name", DEFAULT_SCORERS)
def test_the_built_in_scorers_keep_the_contract(name, coach):
    check_scorer(name, coach)


def scribble(attempt):
    attempt.posteriorgram.log_phones[:] -= 1
    return Verdict(score=50)


COUNTER = itertools.count()


@pytest.mark.parametrize(
    ("score", "complaint"),
    [
        (lambda attempt: Verdict(difference=[0.5]), "shape"),
        (lambda attempt: Verdict(), "empty"),
        (lambda attempt: Verdict(score=len(attempt.script.words)), "needs_text"),
        (lambda attempt: Verdict(score=next(COUNTER)), "asked again"),
        (scribble, "changed the attempt"),
    ],
)
def test_the_contract_names_what_a_scorer_breaks(score, complaint, coach):
    [kind] = pronounce_scorers()
    with (
        mock.patch.object(kind, "score", staticmethod(score)),
        pytest.raises(AssertionError, match=complaint),
    ):
        check_scorer(kind.name, coach)


def test_the_contract_fails_for_a_scorer_that_is_not_installed():
    with pytest.raises(AssertionError, match="not installed"):
        check_scorer("nobody")
