"""Running totals of the takes, by day and by sound, so that no screen has to read them all."""

import sqlite3
from collections import Counter
from collections.abc import Iterable

from pronounce.history.rows import result_in
from pronounce.scoring.result import Result, worst_phone

COUNT_DAYS = (
    "INSERT INTO days SELECT scale, day, models, count(*), count(audio), total(score) FROM takes"
    " WHERE score NOTNULL AND {} GROUP BY scale, day"
    " ON CONFLICT (scale, day) DO UPDATE SET takes = takes + excluded.takes,"
    " with_audio = with_audio + excluded.with_audio, total = total + excluded.total"
)


def add(database: sqlite3.Connection, take_id: int) -> None:
    _count(database, "id = ?", take_id)


def recount(database: sqlite3.Connection, days: Iterable[str]) -> None:
    """Count these days afresh. Subtracting would need each result to be still readable."""
    for day in set(days):
        scales = "SELECT scale FROM days WHERE day = :day"
        for table in ("sounds", "days"):
            database.execute(
                f"DELETE FROM {table} WHERE scale IN ({scales}) AND day = :day", {"day": day}
            )
        _count(database, "day = ?", day)


def _count(database: sqlite3.Connection, which: str, value: int | str) -> None:
    database.execute(COUNT_DAYS.format(which), (value,))
    tries: Counter[tuple[str, str, str]] = Counter()
    misses: Counter[tuple[str, str, str]] = Counter()
    takes = f"SELECT scale, day, result FROM takes WHERE score NOTNULL AND {which}"
    for take in database.execute(takes, (value,)):
        if result := result_in(take):
            for counter, sounds in zip((tries, misses), _sounds(result), strict=True):
                counter.update((take["scale"], take["day"], sound) for sound in sounds)
    database.executemany(
        "INSERT INTO sounds VALUES (?, ?, ?, ?, ?) ON CONFLICT (scale, day, phone) DO UPDATE SET"
        " tries = tries + excluded.tries, misses = misses + excluded.misses",
        [(*key, count, misses[key]) for key, count in tries.items()],
    )


def _sounds(result: Result) -> tuple[list[str], list[str]]:
    """Every sound that was tried, and the worst of each flagged syllable."""
    from pronounce.text.ipa import sound_of  # the text package is not needed for the first paint

    tried, missed = [], []
    for word in result.words:
        for syllable in () if word.status == "omitted" or word.guessed else word.syllables:
            tried += [sound_of(phone.expected, syllable.stress) for phone in syllable.phones]
            if syllable.flagged and syllable.phones:
                missed.append(sound_of(worst_phone(syllable.phones).expected, syllable.stress))
    return tried, missed
