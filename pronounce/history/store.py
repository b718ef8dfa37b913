"""Every take, with its result and its sound."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from datetime import date
from pathlib import Path

from pronounce.deck import Sentence
from pronounce.history import totals
from pronounce.history.database import transaction
from pronounce.history.review import schedule
from pronounce.history.rows import Entry, entry_in
from pronounce.history.take import NewTake
from pronounce.paths import data_dir
from pronounce.scoring.result import Result

PAGE = 200
RESERVE_BYTES = 256 * 1024


class History:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_dir() / "history"
        self.file = self.folder / "history.sqlite"
        self.audio_folder = self.folder / "audio"
        self.drafts_folder = self.folder / "unfinished"
        self.reserve = self.folder / "reserve"
        """Holds the room that SQLite needs in order to delete takes on a full disk."""

    def transaction(self, *, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.file, write=write)

    def save(self, take: NewTake, *, audio: bool = True) -> None:
        """Once this returns the take is on the disk; if it raises, nothing has changed.

        A run-through or an answer that is saved again, as after a correction, stays one take.
        """
        take_id = None
        try:
            with self.transaction(write=True) as database:
                if take.kind == "sentence" or not _amend(database, take):
                    take_id = self.insert(database, take, audio=audio)
        except Exception:
            if take_id and audio:  # the commit failed
                self.recording_of(take_id).unlink(missing_ok=True)
            raise
        self._hold_reserve()

    def insert(self, database: sqlite3.Connection, take: NewTake, *, audio: bool) -> int:
        result, day = take.recording.result, take.at.date().isoformat()
        take_id, sentence_id = self._next_id(database), _sentence_id(database, take.sentence)
        recording = self.recording_of(take_id)
        database.execute(
            "INSERT INTO takes"
            " (id, sentence, at, day, lag, kind, title, audio, models, scale, score, result)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(take_id, sentence_id, _moment(take), day, take.lag, take.kind, take.title),
                *(recording.name if audio else None, *_columns(result)),
            ),
        )
        database.execute("UPDATE sentences SET last_take = ? WHERE id = ?", (take_id, sentence_id))
        totals.add(database, take_id)
        if take.kind == "sentence":
            schedule(database, sentence_id, day, result)
        if audio:
            _write_recording(recording, take)
        return take_id

    def entries(self, *, newest_first: bool = False) -> Iterator[Entry]:
        beyond, order, last = ("<", "DESC", 2**62) if newest_first else (">", "ASC", 0)
        while True:
            # A page at a time, so that a slow reader never keeps another copy from saving.
            with self.transaction() as database:
                rows = database.execute(
                    "SELECT takes.*, text, reference, phones, translation"
                    " FROM takes JOIN sentences ON sentences.id = sentence"
                    f" WHERE takes.id {beyond} ? ORDER BY takes.id {order} LIMIT {PAGE}",
                    (last,),
                ).fetchall()
            if not rows:
                return
            last = rows[-1]["id"]
            for row in rows:
                yield entry_in(row, self.audio_path(row["audio"]))

    def ids(self, before: date | None = None) -> list[int]:
        with self.transaction() as database:
            rows = database.execute(
                "SELECT id FROM takes WHERE day < ? ORDER BY id", (str(before or date.max),)
            )
            return [row["id"] for row in rows]

    def audio_path(self, name: str | None) -> Path | None:
        return self.audio_folder / name if name else None

    def recording_of(self, take_id: int) -> Path:
        """The one file that this take can own."""
        return self.audio_folder / f"{take_id}.flac"

    def replace_result(self, take_id: int, result: Result) -> None:
        with self.transaction(write=True) as database:
            _replace_result(database, take_id, result)

    def _next_id(self, database: sqlite3.Connection) -> int:
        """Passes over recordings that no take owns, as when the database was lost or put back."""
        latest = database.execute("SELECT seq FROM sqlite_sequence WHERE name = 'takes'").fetchone()
        take_id: int = latest["seq"] + 1 if latest else 1
        while self.recording_of(take_id).exists():
            take_id += 1
        return take_id

    def _hold_reserve(self) -> None:
        with suppress(OSError):
            self.reserve.touch(mode=0o600)
            if self.reserve.stat().st_size < RESERVE_BYTES:
                self.reserve.write_bytes(os.urandom(RESERVE_BYTES))  # zeros may take no room


def _moment(take: NewTake) -> str:
    """That of a run-through or an answer is fine enough to tell it from every other."""
    return take.at.isoformat("T", "seconds" if take.kind == "sentence" else "milliseconds")


def _amend(database: sqlite3.Connection, take: NewTake) -> bool:
    """Give the take its new text and result, if it has been saved before."""
    saved = database.execute(
        "SELECT id, sentence FROM takes WHERE day = ? AND at = ? AND kind = ?",
        (take.at.date().isoformat(), _moment(take), take.kind),
    ).fetchone()
    if saved:
        sentence_id = _sentence_id(database, take.sentence)
        database.execute("UPDATE takes SET sentence = ? WHERE id = ?", (sentence_id, saved["id"]))
        _replace_result(database, saved["id"], take.recording.result)
        recount_sentences(database, {saved["sentence"], sentence_id})
    return bool(saved)


def recount_sentences(database: sqlite3.Connection, ids: set[int]) -> None:
    """Find the last take of each again, and remove any that is left without one."""
    database.executemany(
        "UPDATE sentences SET last_take = (SELECT max(id) FROM takes WHERE sentence = sentences.id)"
        " WHERE id = ?",
        [(one,) for one in ids],
    )
    database.execute("DELETE FROM sentences WHERE last_take IS NULL")


def _replace_result(database: sqlite3.Connection, take_id: int, result: Result) -> None:
    database.execute(
        "UPDATE takes SET models = ?, scale = ?, score = ?, result = ? WHERE id = ?",
        (*_columns(result), take_id),
    )
    days = database.execute("SELECT day FROM takes WHERE id = ?", (take_id,))
    totals.recount(database, [day for [day] in days])


def _sentence_id(database: sqlite3.Connection, sentence: Sentence) -> int:
    key = sentence.text, str(sentence.reference or ""), sentence.phones or ""
    database.execute(
        "INSERT INTO sentences (text, reference, phones, translation) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (text, reference, phones)"
        " DO UPDATE SET translation = coalesce(excluded.translation, translation)",
        (*key, sentence.translation),
    )
    query = "SELECT id FROM sentences WHERE text = ? AND reference = ? AND phones = ?"
    return int(database.execute(query, key).fetchone()["id"])


def _columns(result: Result) -> tuple[str, str, float | None, str]:
    scale = "" if result.score is None else f"{result.models}/{result.scored_by}"
    return result.models or "", scale, result.score, result.to_json()


def _write_recording(path: Path, take: NewTake) -> None:
    from pronounce.audio.files import write_audio

    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600, exist_ok=False)
    try:
        write_audio(path, take.recording.samples)
        with path.open("rb+") as file:
            os.fsync(file.fileno())
    except Exception:
        path.unlink()
        raise
