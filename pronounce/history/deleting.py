"""Remove takes for good, with their own recordings and nothing else, on a full disk too."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from pronounce.history import totals
from pronounce.history.database import (
    DamagedError,
    DiskFullError,
    backup_file,
    connect,
    explained,
    transaction,
)
from pronounce.history.store import History, recount_sentences


def delete(history: History, take_ids: Iterable[int]) -> None:
    wanted = set(take_ids)
    with history.transaction() as database:
        rows = database.execute("SELECT id, sentence, at, day, audio FROM takes")
        takes = [take for take in rows if take["id"] in wanted]
    if not takes:
        return
    try:
        _delete(history, takes, backup=True)
    except DiskFullError:
        _delete_with_no_room(history, takes)


def _delete_with_no_room(history: History, takes: Sequence[sqlite3.Row]) -> None:
    """SQLite needs room to delete rows, so the files go first, and then as many rows as fit."""
    with explained(history.file):
        _remove_recordings(history, takes)
        history.reserve.unlink(missing_ok=True)
    size = len(takes)
    while takes:
        try:
            _delete(history, takes[:size], backup=False)
        except DiskFullError as error:
            if size == 1:
                raise DiskFullError(
                    f"The recordings are deleted, but {len(takes)} of the takes are still listed. "
                    f"{error}"
                ) from error
            size = (min(size, len(takes)) + 1) // 2
        else:
            takes, size = takes[size:], 2 * size


def _delete(history: History, takes: Sequence[sqlite3.Row], *, backup: bool) -> None:
    with transaction(history.file, write=True, backup=backup) as database:
        _remove_rows(database, takes)
        totals.recount(database, (take["day"] for take in takes))
        # Before the commit: a take that is gone can no longer say what else was its own.
        _remove_recordings(history, takes)
        for older in history.folder.glob(backup_file(history.file, "*").name):
            _remove_from_backup(older, takes)


def _remove_rows(database: sqlite3.Connection, takes: Sequence[sqlite3.Row]) -> int:
    """Also removes any sentence that is left without a take. Returns how many takes were there."""
    found = database.executemany(
        "DELETE FROM takes WHERE id = ? AND at = ?", [(take["id"], take["at"]) for take in takes]
    ).rowcount
    recount_sentences(database, {take["sentence"] for take in takes})
    return found


def _remove_recordings(history: History, takes: Sequence[sqlite3.Row]) -> None:
    for take in takes:
        if take["audio"]:
            history.recording_of(take["id"]).unlink(missing_ok=True)


def _remove_from_backup(path: Path, takes: Sequence[sqlite3.Row]) -> None:
    with suppress(DamagedError), explained(path), closing(connect(path)) as backup:
        backup.execute("BEGIN IMMEDIATE")
        if _remove_rows(backup, takes):
            backup.execute("DELETE FROM days")
            backup.execute(totals.COUNT_DAYS.format("TRUE"))
            backup.execute(
                "DELETE FROM sounds WHERE (scale, day) NOT IN (SELECT scale, day FROM days)"
            )
            backup.execute("COMMIT")
