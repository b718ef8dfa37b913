"""Spaced review with FSRS. A sentence's first take of the day is its test."""

import sqlite3
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Literal

from pronounce.deck import Deck
from pronounce.history.rows import result_in, sentence_in
from pronounce.scoring.done import faults
from pronounce.scoring.result import Result

LONGEST_REVIEW = 50


def schedule(database: sqlite3.Connection, sentence_id: int, day: str, result: Result) -> None:
    from fsrs import Card, Rating, Scheduler

    row = database.execute("SELECT * FROM sentences WHERE id = ?", (sentence_id,)).fetchone()
    saved, reviewed, rating = row["card"], row["reviewed"], _rating(result)
    if rating is None or sentence_in(row).is_drilled_word or (reviewed or "") >= day:
        return
    card = Card(card_id=sentence_id)
    with suppress(ValueError, TypeError, KeyError):  # no card yet, or a damaged one
        card = Card.from_json(saved)
        card.last_review = _start_of(reviewed)
    # Retries within a sitting are the practice itself, so there are no steps of minutes.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, _ = scheduler.review_card(card, Rating[rating], _start_of(day))
    database.execute(
        "UPDATE sentences SET card = ?, reviewed = ?, due = ? WHERE id = ?",
        (card.to_json(), day, card.due.date().isoformat(), sentence_id),
    )


def reschedule(database: sqlite3.Connection, sentence_id: int) -> None:
    """Work a sentence's schedule out again from its takes."""
    database.execute(
        "UPDATE sentences SET card = NULL, reviewed = NULL, due = NULL WHERE id = ?", (sentence_id,)
    )
    takes = "SELECT day, result FROM takes WHERE sentence = ? AND kind = 'sentence' ORDER BY id"
    for take in database.execute(takes, (sentence_id,)):
        if result := result_in(take):
            schedule(database, sentence_id, take["day"], result)


def review_deck(database: sqlite3.Connection, today: date) -> Deck | None:
    """The sentences that are due, the longest overdue first."""
    rows = database.execute(
        "SELECT * FROM sentences WHERE due <= ? ORDER BY due LIMIT ?",
        (today.isoformat(), LONGEST_REVIEW),
    ).fetchall()
    if not rows:
        return None
    return Deck("Review", tuple(map(sentence_in, rows)), "Sentences that are due today.")


def _rating(result: Result) -> Literal["Again", "Hard", "Good"] | None:
    """FSRS takes only Again as forgotten. None if the take was no fair test."""
    if result.score is None:
        return None
    if result.done:
        return "Good"
    if faults(result) or any(extra.kind == "word" for extra in result.insertions):
        return "Again"
    # A poor recording or a broken scorer may have hidden a fault.
    return None if result.notices or result.failed else "Hard"


def _start_of(day: str) -> datetime:
    """FSRS counts whole periods of 24 hours, so each calendar day is given one moment."""
    return datetime.fromisoformat(day).replace(tzinfo=UTC)
