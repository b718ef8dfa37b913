"""Real people, from the validation sets in the folder that PRONOUNCE_CORPORA names."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from pronounce import Request

CORPORA = os.environ.get("PRONOUNCE_CORPORA")
pytestmark = pytest.mark.skipif(not CORPORA, reason="PRONOUNCE_CORPORA is not set")


def rows_of(name):
    folder = Path(CORPORA) / name
    rows = map(json.loads, (folder / "utterances.jsonl").read_text(encoding="utf-8").splitlines())
    return [row | {"audio": folder / row["audio"]} for row in rows]


def scored(coach, rows, text=lambda row: row["text"]):
    return list(coach.score_many(Request(row["audio"], text(row)) for row in rows))


def is_faulted(result):
    return result.status != "ok" or any(word.status != "ok" for word in result.words)


def test_natives_words_pass_alone_and_not_for_their_minimal_pairs(coach):
    natives = [row for row in rows_of("words-dev") if row["native"]]
    assert np.mean([is_faulted(result) for result in scored(coach, natives)]) <= 0.06
    swapped = scored(coach, [r for r in natives if "swap" in r], lambda row: row["swap"]["text"])
    assert np.mean([result.words[0].status == "mispronounced" for result in swapped]) >= 0.8


def test_words_that_listeners_misheard_are_faulted_and_those_they_understood_are_not(coach):
    rows = [row for row in rows_of("words-dev") if "understood" in row]
    misheard = scored(coach, [row for row in rows if row["understood"] <= 0.2])
    understood = scored(coach, [row for row in rows if row["understood"] >= 0.9])
    assert np.mean([*map(is_faulted, misheard)]) >= 0.6
    assert np.mean([*map(is_faulted, understood)]) <= 0.2


def test_scores_and_flags_follow_listeners_across_first_languages(coach):
    rows = rows_of("accents-rated")
    results, ratings = scored(coach, rows), [row["nativelikeness"] for row in rows]
    assert {result.status for result in results} == {"ok"}
    flags = [np.mean([s.flagged for w in r.words for s in w.syllables]) for r in results]
    assert np.corrcoef([result.score for result in results], ratings)[0, 1] >= 0.8
    assert np.corrcoef(flags, ratings)[0, 1] <= -0.6
