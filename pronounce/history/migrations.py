"""The steps from each format of the history to the next. A step that is released never changes.

The running totals are counted afresh after any step, so a new way of counting needs only a new
number here.
"""

import json
import math
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from pronounce.history import totals
from pronounce.history.review import reschedule

# Scores compare only on one `scale`: the same weights and the same scorer. `days` and `sounds` are
# running totals of `takes`, so that no screen has to read them all.
_FIRST_TABLES = """
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL,
    reference TEXT NOT NULL,
    phones TEXT NOT NULL,
    last_take INTEGER,
    card TEXT,
    reviewed TEXT,
    due TEXT,
    UNIQUE (text, reference, phones)
);
CREATE INDEX sentences_by_last_take ON sentences (last_take);
CREATE INDEX sentences_by_due ON sentences (due);
CREATE TABLE takes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sentence INTEGER NOT NULL REFERENCES sentences,
    at TEXT NOT NULL,
    day TEXT NOT NULL,
    models TEXT NOT NULL,
    scale TEXT NOT NULL,
    score REAL,
    lag REAL,
    audio TEXT,
    result TEXT NOT NULL
);
CREATE INDEX takes_in_order ON takes (sentence, scale, id);
CREATE INDEX takes_by_score ON takes (sentence, scale, score);
CREATE TABLE days (
    scale TEXT, day TEXT, models TEXT, takes INTEGER, with_audio INTEGER, total REAL,
    PRIMARY KEY (scale, day)
) WITHOUT ROWID;
CREATE TABLE sounds (
    scale TEXT, day TEXT, phone TEXT, tries INTEGER, misses INTEGER,
    PRIMARY KEY (scale, day, phone)
) WITHOUT ROWID
"""


def _to_format_1(database: sqlite3.Connection) -> None:
    for statement in _FIRST_TABLES.split(";"):  # executescript would end the transaction
        database.execute(statement)


def _to_format_2(database: sqlite3.Connection) -> None:
    """Results say whether they were done, and one faulty word no longer counts as remembered."""
    database.execute("ALTER TABLE sentences ADD COLUMN translation TEXT")
    database.execute("ALTER TABLE takes ADD COLUMN kind TEXT NOT NULL DEFAULT 'sentence'")
    database.execute("ALTER TABLE takes ADD COLUMN title TEXT")
    database.execute("CREATE INDEX takes_by_day ON takes (day)")
    drifted = set()
    for take_id, sentence in database.execute("SELECT id, sentence FROM takes").fetchall():
        [cell] = database.execute("SELECT result FROM takes WHERE id = ?", (take_id,)).fetchone()
        with suppress(ValueError, TypeError, KeyError):  # a damaged result stays as it is
            result = json.loads(cell)
            faults = sum(word["status"] != "ok" for word in result["words"])
            close = (
                math.hypot(*result["point"]) <= 0.35
                if result["point"]
                else (result["score"] or 0) >= 85
            )
            done = result["status"] == "ok" and not result["failed"] and not faults and close
            database.execute(
                "UPDATE takes SET result = json_insert(result, '$.done', json(?))"
                " WHERE id = ? AND json_valid(result)",
                (json.dumps(done), take_id),
            )
            if faults == 1:
                drifted.add(sentence)
    for sentence in drifted:
        reschedule(database, sentence)


STEPS: list[Callable[[sqlite3.Connection], None]] = [_to_format_1, _to_format_2]
FORMAT = len(STEPS)


def format_of(database: sqlite3.Connection) -> int:
    """0 for a database that holds no history yet."""
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection) -> None:
    """Bring the history up to `FORMAT`, inside the caller's transaction."""
    for step in STEPS[format_of(database) :]:
        step(database)
    totals.recount(database, [day for [day] in database.execute("SELECT DISTINCT day FROM takes")])
    database.execute(f"PRAGMA user_version = {FORMAT}")
