"""The history's SQLite file: its tables, its format version, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pronounce.errors import SetupError

FORMAT = 1
WAIT_SECONDS = 10

# Scores compare only on one `scale`: the same weights and the same scorer. `days` and `sounds` are
# running totals of `takes`, so that no screen has to read them all.
SCHEMA = """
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


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing, and one writer at a time among every running copy.

    Reading creates nothing: a history that does not exist yet reads as an empty one.
    """
    try:
        if write:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():  # closing the file here would drop this process's locks on it
                path.touch(mode=0o600)
        source = path if path.exists() else ":memory:"
        with closing(sqlite3.connect(source, WAIT_SECONDS, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE" if write or not _format(database) else "BEGIN")
            _require_format(database, path)
            yield database
            database.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SetupError(f"The history in {path.parent} cannot be used: {cause}.") from error


def _format(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _require_format(database: sqlite3.Connection, path: Path) -> None:
    found = _format(database)
    if found == 0:
        for statement in SCHEMA.split(";"):  # executescript would end the transaction
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {FORMAT}")
    elif found != FORMAT:
        raise SetupError(
            f"{path} has format {found}, and this pronounce reads format {FORMAT}: upgrade it."
        )
