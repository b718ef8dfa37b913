"""Read the whole history, to find damage before a learner meets it."""

from pronounce.errors import SetupError
from pronounce.history.database import DamagedError
from pronounce.history.store import History

NAMED = 5


def check(history: History) -> str:
    """One line on what the history holds. Raises SetupError if any of it cannot be used."""
    with history.transaction(write=True):
        pass  # a new take could be saved
    with history.transaction() as database:
        [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedError(history.file, verdict.splitlines()[-1])
    damage, owned = [], set()
    for entry in history.entries():
        damage += [entry.damage] * entry.damaged
        owned |= {entry.audio} - {None}
    if damage:
        more = [f"So do {len(damage) - NAMED} more"] * (len(damage) > NAMED)
        raise SetupError(". ".join(damage[:NAMED] + more) + ".")
    present = set(history.audio_folder.glob("*.flac"))
    counts = {"missing": len(owned - present), "of no take": len(present - owned)}
    notes = [f"recordings {which}: {count}" for which, count in counts.items() if count]
    return "; ".join([str(history.folder), *notes])
