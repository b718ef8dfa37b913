"""Writes a history in format 1, as the first release did."""

import sqlite3
from contextlib import closing

import msgspec

from pronounce.audio.files import write_audio
from pronounce.history.migrations import STEPS

RESULT_FIELDS = (
    *("schema", "audio", "text", "reference", "status", "error", "score", "scored_by", "models"),
    *("seconds", "point", "notices", "regions", "words", "scorers", "skipped", "failed", "extra"),
)


def write_format_1(history, takes, due="2026-04-13"):
    history.audio_folder.mkdir(parents=True)
    with closing(sqlite3.connect(history.file)) as database, database:
        STEPS[0](database)
        database.execute("PRAGMA user_version = 1")
        sentences = {}
        for number, take in enumerate(takes, 1):
            result, day = take.result, take.at.date().isoformat()
            sentence = sentences.setdefault(take.sentence.text, len(sentences) + 1)
            scale = f"{result.models}/{result.scored_by}"
            database.execute(
                "REPLACE INTO sentences VALUES (?, ?, '', '', ?, NULL, ?, ?)",
                (sentence, take.sentence.text, number, day, due),
            )
            database.execute(
                "INSERT INTO takes VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, ?, ?)",
                (
                    *(sentence, take.at.isoformat(), day, result.models, scale, result.score),
                    *(f"{number}.flac", _old_json(result)),
                ),
            )
            database.execute("REPLACE INTO sounds VALUES (?, ?, 'AH', 8, 4)", (scale, day))
            write_audio(history.recording_of(number), take.recording.samples)
        database.execute(
            "INSERT INTO days SELECT scale, day, models, count(*), count(*), total(score)"
            " FROM takes GROUP BY scale, day"
        )


def _old_json(result):
    fields = msgspec.to_builtins(result)
    for word in fields["words"]:
        del word["guessed"], word["unsure"]
    return msgspec.json.encode({name: fields[name] for name in RESULT_FIELDS}).decode()
