"""Each shipped sentence, and each of its words as drilled, is Done when the model says it.

A fixed sample is run by default. For all of them, which takes minutes:

    PRONOUNCE_TEST_ALL_READINGS=1 pytest tests/scoring/test_shipped_readings.py
"""

import os
import zlib
from importlib.resources import files

import pytest

from pronounce.config import Config
from pronounce.deck import Deck
from pronounce.practice.decks import load_deck
from pronounce.practice.engine import Engine
from pronounce.practice.session import Session
from pronounce.wording.takes import advice, verdict

SAMPLE = None if os.environ.get("PRONOUNCE_TEST_ALL_READINGS") else {"sentences": 12, "words": 24}


def shipped_sentences():
    decks = (file for file in files("pronounce.sentences").iterdir() if file.name.endswith(".txt"))
    return {sentence for deck in decks for sentence in load_deck(str(deck)).sentences}


def drilled_words():
    engine = Engine(Config())
    for sentence in shipped_sentences():
        session = Session(Deck("", (sentence,)))
        exercise = session.exercise
        exercise.expect(engine.expected(sentence))
        for _ in exercise.words:
            session.drill_word()
            yield session.drill
            session.step(0)
            exercise.step_word(1)


@pytest.mark.parametrize(
    ("kind", "everything"), [("sentences", shipped_sentences), ("words", drilled_words)]
)
def test_the_model_is_done(coach, kind, everything):
    # By checksum, so that a new sentence does not change the rest of the sample.
    shuffled = sorted({*everything()}, key=lambda s: zlib.crc32(f"{s.text} {s.phones}".encode()))
    assert len(shuffled) > 300
    engine, misses = Engine(Config(), coach), []
    for sentence in shuffled[: SAMPLE and SAMPLE[kind]]:
        result = engine.score(sentence, engine.model_audio(sentence)).result
        if not result.done:
            why = " ".join([verdict(result), *advice(result)])
            misses.append(f"{sentence.text} [{sentence.phones or ''}]: {why}")
    assert not misses, "\n".join([f"{len(misses)} are not Done:", *misses])
