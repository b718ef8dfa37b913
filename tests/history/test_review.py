from datetime import timedelta, timezone

import pytest

from pronounce.deck import Sentence
from pronounce.history.overview import overview
from pronounce.scoring.result import Insertion, Notice
from sitting import NOON, written_take

TODAY = NOON.date()
DAY = timedelta(1)
DONE = {"point": (0.1, 0.0), "done": True}


def due(history, days_on):
    deck = overview(history, TODAY + days_on * DAY).review
    return [sentence.text for sentence in deck.sentences] if deck else []


def test_a_hard_sentence_is_due_sooner_and_retries_do_not_change_that(history):
    history.save(written_take("Easy one.", **DONE))
    history.save(written_take("Hard one.", wrong=[0, 1]))
    history.save(written_take("Hard one.", **DONE))
    assert [due(history, 0), due(history, 1)] == [[], ["Hard one."]]
    assert due(history, 30) == ["Hard one.", "Easy one."]
    history.save(written_take("Hard one.", at=NOON + DAY, **DONE))
    assert due(history, 1) == []


def test_drilled_words_and_refused_takes_are_not_reviewed(history):
    word = written_take("This", wrong=[0])
    word.sentence = Sentence("This", phones="DH IH1 S")
    history.save(word)
    history.save(written_take(score=None, status="off_script"))
    assert due(history, 30) == []


@pytest.mark.parametrize(
    "fault", [{"wrong": [0]}, {"insertions": [Insertion(after=0, kind="word", start=0, end=1)]}]
)
def test_a_word_that_is_wrong_every_day_is_due_every_day(history, fault):
    for day in range(12):
        history.save(written_take("Hard one.", at=NOON + day * DAY, **fault), audio=False)
        assert due(history, day + 1) == ["Hard one."]


def test_a_poor_recording_is_no_test(history):
    history.save(written_take("Hard one.", notices=[Notice("clipped", "Too loud.")]))
    assert due(history, 365) == []
    history.save(written_take("Hard one.", wrong=[0]))
    assert due(history, 1) == ["Hard one."]


@pytest.mark.parametrize("zone", [-8, 0, 13])
def test_the_hour_of_a_review_does_not_matter(history, zone):
    hours = {"Late, then early.": (23, 1), "Early, then late.": (1, 23), "Noon.": (12, 12)}
    for text, (first, second) in hours.items():
        start = NOON.replace(tzinfo=timezone(timedelta(hours=zone)))
        history.save(written_take(text, at=start.replace(hour=first), **DONE))
        history.save(written_take(text, at=start.replace(hour=second) + DAY, **DONE))
    assert {len(due(history, days)) for days in range(30)} == {0, 3}


def test_a_sentence_returns_with_its_decks_entries_and_its_translation(history):
    take = written_take("A tomato.", wrong=[0])
    take.sentence = Sentence("A tomato.", phones="tomato = tuh-MAH-toh", translation="Un tomate.")
    history.save(take)
    assert overview(history, TODAY + DAY).review.sentences == (take.sentence,)
