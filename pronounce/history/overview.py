"""How the learner is doing, read from the history's running totals and indexes."""

import sqlite3
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from pronounce.deck import Deck, Sentence
from pronounce.history.review import review_deck
from pronounce.history.rows import sentence_in
from pronounce.history.store import History

DAYS_SHOWN = 60
SENTENCES_SHOWN = 30
RECENT_DAYS = 14
FEWEST_TRIES = 4
WEAKEST = 6


@dataclass(frozen=True)
class Sound:
    phone: str
    """In ARPAbet, with AX for ə."""
    tries: int
    misses: int


@dataclass(frozen=True)
class Milestone:
    score: float
    audio: Path | None


@dataclass(frozen=True)
class Journey:
    sentence: Sentence
    first: Milestone
    best: Milestone


@dataclass(frozen=True)
class Overview:
    """Scores here are all on the latest take's scale, so new weights never look like progress."""

    takes: int
    streak: int
    days: list[tuple[date, float]]
    """The mean score of each day of practice, the oldest first."""
    weakest: list[Sound]
    journeys: list[Journey]
    review: Deck | None
    other_scales: int
    """Takes left out because other weights or another scorer scored them."""


def overview(history: History, today: date) -> Overview:
    with history.transaction() as database:
        latest = database.execute(
            "SELECT scale FROM takes WHERE score IS NOT NULL ORDER BY id DESC LIMIT 1"
        ).fetchone()
        scale = latest["scale"] if latest else ""
        rows = database.execute(
            "SELECT day, total / takes FROM days WHERE scale = ? ORDER BY day DESC LIMIT ?",
            (scale, DAYS_SHOWN),
        )
        days = [(date.fromisoformat(day), mean) for day, mean in rows][::-1]
        takes, others = database.execute(
            "SELECT total(takes), total(takes * (scale != ?)) FROM days", (scale,)
        ).fetchone()
        return Overview(
            takes=int(takes),
            streak=_streak(database, today),
            days=days,
            weakest=_weakest(database, scale, days[-RECENT_DAYS:][0][0]) if days else [],
            journeys=_journeys(database, history, scale),
            review=review_deck(database, today),
            other_scales=int(others),
        )


def stale_takes(history: History, models: str) -> int:
    """How many takes other weights scored, and could be scored again."""
    with history.transaction() as database:
        query = "SELECT total(with_audio) FROM days WHERE models != ?"
        return int(database.execute(query, (models,)).fetchone()[0])


def _streak(database: sqlite3.Connection, today: date) -> int:
    """Days in a row up to today, or to yesterday while today's practice is still to come."""
    days = {row["day"] for row in database.execute("SELECT day FROM days")}
    last = today if today.isoformat() in days else today - timedelta(1)
    streak = 0
    while (last - timedelta(streak)).isoformat() in days:
        streak += 1
    return streak


def _weakest(database: sqlite3.Connection, scale: str, since: date) -> list[Sound]:
    # The tries added below the line keep one slip in a rare sound from topping the list.
    rows = database.execute(
        "SELECT phone, sum(tries) AS tried, sum(misses) AS missed FROM sounds"
        " WHERE scale = :scale AND day >= :since GROUP BY phone"
        " HAVING tried >= :fewest AND missed > 0"
        " ORDER BY 1.0 * missed / (tried + :fewest) DESC, phone LIMIT :most",
        {"scale": scale, "since": since.isoformat(), "fewest": FEWEST_TRIES, "most": WEAKEST},
    )
    return [Sound(*row) for row in rows]


def _journeys(database: sqlite3.Connection, history: History, scale: str) -> list[Journey]:
    def milestone(sentence_id: int, order: str) -> Milestone | None:
        row = database.execute(
            "SELECT score, audio FROM takes WHERE sentence = ? AND scale = ? AND score IS NOT NULL"
            f" AND kind = 'sentence' ORDER BY {order} LIMIT 1",
            (sentence_id, scale),
        ).fetchone()
        return Milestone(row["score"], history.audio_path(row["audio"])) if row else None

    recent = database.execute(
        "SELECT * FROM sentences ORDER BY last_take DESC LIMIT ?", (SENTENCES_SHOWN,)
    )
    return [
        Journey(sentence_in(row), first, best)
        for row in recent.fetchall()
        if (first := milestone(row["id"], "id")) and (best := milestone(row["id"], "score DESC"))
    ]
