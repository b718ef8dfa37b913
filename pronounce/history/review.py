"""Spaced review with FSRS. A sentence's first take of the day is its test."""

import sqlite3
from datetime import UTC, date
from pathlib import Path

from pronounce.deck import Deck, Sentence
from pronounce.history.take import NewTake
from pronounce.scoring.done import faults, is_done

LONGEST_REVIEW = 50


def sentence_in(row: sqlite3.Row) -> Sentence:
    reference = Path(row["reference"]) if row["reference"] else None
    return Sentence(row["text"], reference, row["phones"] or None)


def schedule(database: sqlite3.Connection, sentence_id: int, take: NewTake) -> None:
    from fsrs import Card, Rating, Scheduler

    today = take.at.date().isoformat()
    saved, reviewed = database.execute(
        "SELECT card, reviewed FROM sentences WHERE id = ?", (sentence_id,)
    ).fetchone()
    word_drill = take.sentence.phones is not None
    if take.recording.result.score is None or word_drill or (reviewed or "") >= today:
        return
    if is_done(take.recording.result):
        rating = Rating.Good
    else:
        rating = Rating.Hard if faults(take.recording.result) <= 1 else Rating.Again
    # Retries within a sitting are the practice itself, so there are no steps of minutes.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = Card.from_json(saved) if saved else Card(card_id=sentence_id)
    card, _ = scheduler.review_card(card, rating, take.at.astimezone(UTC))
    due = card.due.astimezone(take.at.tzinfo).date().isoformat()
    database.execute(
        "UPDATE sentences SET card = ?, reviewed = ?, due = ? WHERE id = ?",
        (card.to_json(), today, due, sentence_id),
    )


def review_deck(database: sqlite3.Connection, today: date) -> Deck | None:
    """The sentences that are due, the longest overdue first."""
    rows = database.execute(
        "SELECT * FROM sentences WHERE due <= ? ORDER BY due LIMIT ?",
        (today.isoformat(), LONGEST_REVIEW),
    ).fetchall()
    if not rows:
        return None
    return Deck("Review", tuple(map(sentence_in, rows)), "Sentences that are due today.")
