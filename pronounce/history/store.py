"""Every take, with its result and its sound."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

import msgspec

from pronounce.deck import Sentence
from pronounce.history.database import transaction
from pronounce.history.review import schedule, sentence_in
from pronounce.history.take import NewTake
from pronounce.paths import data_dir
from pronounce.scoring.result import Result, worst_phone

PAGE = 200


@dataclass(frozen=True)
class Entry:
    id: int
    at: datetime
    sentence: Sentence
    result: Result
    lag: float | None
    audio: Path | None


class History:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_dir() / "history"
        self.audio_folder = self.folder / "audio"

    def transaction(self, *, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.folder / "history.sqlite", write=write)

    def save(self, take: NewTake, *, audio: bool = True) -> None:
        """Once this returns the take is on the disk; if it does not, nothing has changed."""
        with self.transaction(write=True) as database:
            self.insert(database, take, audio=audio)

    def insert(self, database: sqlite3.Connection, take: NewTake, *, audio: bool) -> None:
        sentence, day = take.sentence, take.at.date().isoformat()
        key = sentence.text, str(sentence.reference or ""), sentence.phones or ""
        database.execute(
            "INSERT OR IGNORE INTO sentences (text, reference, phones) VALUES (?, ?, ?)", key
        )
        [sentence_id] = database.execute(
            "SELECT id FROM sentences WHERE text = ? AND reference = ? AND phones = ?", key
        ).fetchone()
        take_id = database.execute(
            "INSERT INTO takes (sentence, at, day, lag, models, scale, score, result)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                sentence_id,
                take.at.isoformat("T", "seconds"),
                day,
                take.lag,
                *_columns(take.recording.result),
            ),
        ).lastrowid
        assert take_id
        if audio:
            # A file left by a kill has an id that was never committed: the next take replaces it.
            name = f"{take_id}.flac"
            self._write_audio(name, take)
            database.execute("UPDATE takes SET audio = ? WHERE id = ?", (name, take_id))
        database.execute("UPDATE sentences SET last_take = ? WHERE id = ?", (take_id, sentence_id))
        _tally(database, take_id, 1)
        schedule(database, sentence_id, take)

    def entries(
        self, *, newest_first: bool = False, stale_for: str | None = None
    ) -> Iterator[Entry]:
        """Every take, or those that could be scored again by the models `stale_for`."""
        beyond, order, last = ("<", "DESC", 2**62) if newest_first else (">", "ASC", 0)
        while True:
            # A page at a time, so that a slow reader never keeps another copy from saving.
            with self.transaction() as database:
                rows = database.execute(
                    "SELECT takes.*, text, reference, phones"
                    " FROM takes JOIN sentences ON sentences.id = sentence"
                    f" WHERE takes.id {beyond} :last"
                    " AND (:models ISNULL OR models != :models AND audio NOTNULL AND score NOTNULL)"
                    f" ORDER BY takes.id {order} LIMIT {PAGE}",
                    {"last": last, "models": stale_for},
                ).fetchall()
            if not rows:
                return
            last = rows[-1]["id"]
            for row in rows:
                yield Entry(
                    row["id"],
                    datetime.fromisoformat(row["at"]),
                    sentence_in(row),
                    msgspec.json.decode(row["result"], type=Result),
                    row["lag"],
                    self.audio_path(row["audio"]),
                )

    def ids(self, before: date | None = None) -> list[int]:
        with self.transaction() as database:
            rows = database.execute(
                "SELECT id FROM takes WHERE day < ?", (str(before or date.max),)
            )
            return [row["id"] for row in rows]

    def audio_path(self, name: str | None) -> Path | None:
        return self.audio_folder / name if name else None

    def replace_result(self, take_id: int, result: Result) -> None:
        with self.transaction(write=True) as database:
            _tally(database, take_id, -1)
            database.execute(
                "UPDATE takes SET models = ?, scale = ?, score = ?, result = ? WHERE id = ?",
                (*_columns(result), take_id),
            )
            _tally(database, take_id, 1)

    def delete(self, take_ids: Iterable[int]) -> None:
        """Remove takes with their sound, and any sentence that is left without a take."""
        with self.transaction(write=True) as database:
            for take_id in take_ids:
                _tally(database, take_id, -1)
                database.execute("DELETE FROM takes WHERE id = ?", (take_id,))
            database.execute(
                "UPDATE sentences"
                " SET last_take = (SELECT max(id) FROM takes WHERE sentence = sentences.id)"
            )
            database.execute("DELETE FROM sentences WHERE last_take IS NULL")
        # Files go only once the rows have, and under the lock, which keeps a take being saved safe.
        with self.transaction(write=True) as database:
            kept = {row["audio"] for row in database.execute("SELECT audio FROM takes")}
            for path in self.audio_folder.glob("*.flac"):
                if path.name not in kept:
                    path.unlink()

    def _write_audio(self, name: str, take: NewTake) -> None:
        from pronounce.audio.files import write_audio

        path = self.audio_folder / name
        self.audio_folder.mkdir(mode=0o700, exist_ok=True)
        path.touch(mode=0o600)
        write_audio(path, take.recording.samples)
        with path.open("rb+") as file:
            os.fsync(file.fileno())


def _columns(result: Result) -> tuple[str, str, float | None, str]:
    scale = "" if result.score is None else f"{result.models}/{result.scored_by}"
    return result.models or "", scale, result.score, result.to_json()


def _tally(database: sqlite3.Connection, take_id: int, sign: int) -> None:
    """Add a take to the running totals, or with a sign of -1 take it out."""
    take = database.execute("SELECT * FROM takes WHERE id = ?", (take_id,)).fetchone()
    if take is None or take["score"] is None:
        return
    key = take["scale"], take["day"]
    database.execute(
        "INSERT INTO days VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (scale, day) DO UPDATE SET"
        " takes = takes + excluded.takes, with_audio = with_audio + excluded.with_audio,"
        " total = total + excluded.total",
        (*key, take["models"], sign, sign * bool(take["audio"]), sign * take["score"]),
    )
    tries, misses = _sounds(msgspec.json.decode(take["result"], type=Result))
    database.executemany(
        "INSERT INTO sounds VALUES (?, ?, ?, ?, ?) ON CONFLICT (scale, day, phone) DO UPDATE SET"
        " tries = tries + excluded.tries, misses = misses + excluded.misses",
        [(*key, phone, sign * count, sign * misses[phone]) for phone, count in tries.items()],
    )
    database.execute("DELETE FROM days WHERE scale = ? AND day = ? AND takes = 0", key)
    database.execute("DELETE FROM sounds WHERE scale = ? AND day = ? AND tries = 0", key)


def _sounds(result: Result) -> tuple[Counter[str], Counter[str]]:
    """How often each phone was tried, and how often it was the worst of a flagged syllable."""
    tries: Counter[str] = Counter()
    misses: Counter[str] = Counter()
    for word in result.words:
        for syllable in word.syllables if word.status != "omitted" else ():
            tries.update(phone.expected for phone in syllable.phones)
            if syllable.flagged:
                misses[worst_phone(syllable.phones).expected] += 1
    return tries, misses
