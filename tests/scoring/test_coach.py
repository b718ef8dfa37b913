"""How verdicts become one result, and what happens when a plugin is at fault."""

import sys
from dataclasses import dataclass
from importlib.metadata import EntryPoint
from types import ModuleType

import numpy as np
import pytest

from pronounce import Coach, Config, InputError, Request, Scorer, Verdict, hookimpl
from pronounce.acoustics.encoder import Encoder
from pronounce.scoring import registry
from speech import SENTENCE, say


@pytest.fixture
def plug(monkeypatch):
    """Install a scorer named `mine`, from its score method."""
    points = list(registry.entry_points(group=registry.GROUP))
    monkeypatch.setattr(registry, "entry_points", lambda group: points)

    def install(score, target="mine_plugin"):
        @dataclass
        class Settings:
            level: int = 1

        kind = type("Mine", (Scorer,), {"name": "mine", "score": score, "Settings": Settings})
        module = ModuleType("mine_plugin")
        module.pronounce_scorers = hookimpl(lambda: [kind])
        monkeypatch.setitem(sys.modules, "mine_plugin", module)
        points.append(EntryPoint("mine", target, registry.GROUP))

    return install


def test_each_part_comes_from_the_first_scorer_that_gives_it(coach):
    attempt = coach.attempt(say(SENTENCE), SENTENCE.replace("ship", "sip"))
    usual, attention = coach.judge(attempt), coach.judge(attempt, ["ddsupport"])
    warped = coach.judge(attempt, ["dtw", "rater", "ddsupport"])
    assert (usual.scored_by, warped.scored_by) == ("rater", "dtw")
    assert usual.score == usual.scorers["rater"]["score"]
    assert usual.regions == attention.regions != warped.regions
    assert usual.point == attention.point == warped.point
    assert attention.words[0].score is None


def test_flags_come_from_phone_scores_when_nobody_gives_a_difference(coach):
    result = coach.judge(coach.attempt(say(SENTENCE), SENTENCE.replace("ship", "sip")), ["rater"])
    assert [word.text for word in result.words if word.status != "ok"] == ["sip"]


def test_three_scorers_cost_one_encoder_pass(coach, monkeypatch):
    passes, encode = [], Encoder.__call__
    monkeypatch.setattr(Encoder, "__call__", lambda *call: passes.append(1) or encode(*call))
    assert len(coach.score(say(SENTENCE), SENTENCE).scorers) == 3
    assert len(passes) == 1


def test_given_phones_are_exactly_those_of_the_result(coach):
    result = coach.score(say(SENTENCE), "The big", phones="DH IY1 | B IH1 K S")
    assert [[p.expected for s in w.syllables for p in s.phones] for w in result.words] == [
        ["DH", "IY"],
        ["B", "IH", "K", "S"],
    ]


def test_a_batch_keeps_its_order_and_no_score_depends_on_its_neighbours(coach):
    takes = [say(SENTENCE), "missing.wav", coach.speak(SENTENCE), say(SENTENCE)]
    results = list(
        coach.score_many(Request(t, SENTENCE, extra={"n": n}) for n, t in enumerate(takes))
    )
    assert [result.extra["n"] for result in results] == [0, 1, 2, 3]
    assert [result.status for result in results] == ["ok", "error", "ok", "ok"]
    assert results[0].words == results[3].words
    assert results[0].score == pytest.approx(coach.score(takes[0], SENTENCE).score, abs=0.11)


def test_a_plugin_takes_settings_and_its_difference_flags_at_one_half(plug):
    def score(self, attempt):
        difference = np.full(attempt.frames, 0.49)
        difference[attempt.alignment.phones[3].start] = 0.5
        return Verdict(score=self.settings.level, difference=difference, details={"n": np.int8(2)})

    plug(score)
    result = Coach(["mine"], Config(settings={"mine": {"level": 7}})).score(say(SENTENCE), SENTENCE)
    assert result.scorers == {"mine": {"score": 7, "n": 2}}
    assert [w.text for w in result.words if w.status == "mispronounced"] == ["big"]
    assert len(result.regions) == 1
    with pytest.raises(InputError, match="mine has no setting 'levle'; it has level"):
        Coach(["mine"], Config(settings={"mine": {"levle": 7}}))


@pytest.mark.parametrize(
    ("score", "complaint"),
    [
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: sys.exit(3), "SystemExit"),
        (lambda *_: 50, "not a Verdict"),
        (lambda *_: Verdict(score=float("nan")), "score holds NaN"),
        (lambda *_: Verdict(score=101), "not between 0 and 100"),
        (lambda *_: Verdict(difference=[0.1]), "difference has the shape"),
        (lambda *_: Verdict(details={"x": object()}), "not JSON"),
    ],
)
def test_a_broken_scorer_is_named_and_nobody_stands_in_for_it(
    plug, coach, monkeypatch, score, complaint
):
    plug(score)
    monkeypatch.setattr(coach, "_registry", registry.Registry())
    monkeypatch.setattr(coach, "_built", {})
    attempt = coach.attempt(say(SENTENCE), SENTENCE)
    first, last, only = (
        coach.judge(attempt, names) for names in (["mine", "dtw"], ["dtw", "mine"], ["mine"])
    )
    assert complaint in first.failed["mine"]
    assert (first.score, list(first.scorers)) == (None, ["dtw"])
    assert last.scored_by == "dtw"
    assert only.status == "error"
    assert complaint in only.error


def test_a_plugin_that_fails_to_import_or_repeats_a_name_is_named(plug):
    def problems():
        return {
            found.name: found.problem for found in registry.installed_scorers() if found.problem
        }

    plug(None, target="no_such_plugin")
    assert list(problems()) == ["mine"]
    assert "no_such_plugin failed to load" in problems()["mine"]
    plug(None)
    assert "repeated" in problems()["mine"]
