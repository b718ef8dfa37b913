"""The history's SQLite file: transactions on it, its upgrade, and why it cannot be used."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from pronounce.errors import SetupError
from pronounce.history.migrations import FORMAT, format_of, migrate

WAIT_SECONDS = 10


class DiskFullError(SetupError):
    """The history cannot grow."""


class DamagedError(SetupError):
    """The file is not a sound database."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). Put back a copy of it, or move it away to start a new "
            "history. Your recordings are not touched."
        )


@contextmanager
def transaction(
    path: Path, *, write: bool = False, backup: bool = True
) -> Iterator[sqlite3.Connection]:
    """All or nothing, on today's format, and one writer at a time among every running copy.

    Reading creates nothing: a history that does not exist yet reads as an empty one.
    """
    with explained(path), closing(_open(path, write, backup)) as database:
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        _require_known_format(database, path)  # a newer copy may have got in first
        yield database
        database.execute("COMMIT")


def connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, WAIT_SECONDS, isolation_level=None)
    database.row_factory = sqlite3.Row
    # One garbled cell must not fail the query for every other row.
    database.text_factory = lambda cell: cell.decode(errors="replace")
    database.execute("PRAGMA secure_delete = ON")
    return database


def backup_file(path: Path, version: int | str) -> Path:
    return path.with_name(f"{path.stem}.format-{version}{path.suffix}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure of the database or the disk into a SetupError that names its cause."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        kind = getattr(error, "sqlite_errorname", "")
        if kind.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or "no such " in str(error):
            raise DamagedError(path, error) from error
        cause = getattr(error, "strerror", None) or error
        message = f"The history in {path.parent} cannot be used: {cause}."
        # SQLite reports a quota that has run out as a failed write.
        no_room = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        if no_room or kind in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            raise DiskFullError(f"{message} Make room on the disk.") from error
        raise SetupError(message) from error


def _open(path: Path, write: bool, backup: bool) -> sqlite3.Connection:
    if write:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():  # closing the file here would drop this process's locks on it
            path.touch(mode=0o600)
    elif not path.exists() or not path.stat().st_size:
        empty = connect(":memory:")
        migrate(empty)
        return empty
    try:
        _upgrade(path, backup)
    except (sqlite3.OperationalError, OSError) as error:
        if write or getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise
        # An old history on a full or read-only disk can still be read.
        copy = connect(":memory:")
        copy.deserialize(_upgraded_copy(path, path.stat().st_mtime_ns))
        return copy
    return connect(path)


def _upgrade(path: Path, backup: bool) -> None:
    with closing(connect(path)) as database:
        if _require_known_format(database, path) == FORMAT:
            return
        database.execute("PRAGMA auto_vacuum = FULL")  # deleting gives the room back
        database.execute("BEGIN IMMEDIATE")
        found = _require_known_format(database, path)
        if found == FORMAT:
            return
        if found and backup:
            _back_up(path, backup_file(path, found))
        migrate(database)
        database.execute("COMMIT")
        if found:
            with suppress(sqlite3.OperationalError):  # it only puts auto_vacuum into effect
                database.execute("VACUUM")


def _back_up(path: Path, backup: Path) -> None:
    draft = backup.with_suffix(".tmp")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(connect(path)) as source, closing(connect(draft)) as copy:
            source.backup(copy)
        draft.replace(backup)
    finally:
        draft.unlink(missing_ok=True)


@lru_cache(maxsize=1)
def _upgraded_copy(path: Path, modified: int) -> bytes:
    with closing(connect(path)) as source, closing(connect(":memory:")) as copy:
        source.backup(copy)
        migrate(copy)
        return copy.serialize()


def _require_known_format(database: sqlite3.Connection, path: Path) -> int:
    found = format_of(database)
    if not 0 <= found <= FORMAT:
        raise SetupError(
            f"{path} has format {found}, and this pronounce reads up to {FORMAT}: upgrade it."
        )
    return found
