"""The history as CSV or JSON."""

import csv
from collections.abc import Iterable
from typing import TextIO

import msgspec

from pronounce.history.rows import Entry
from pronounce.scoring.done import distance
from pronounce.textfile import spreadsheet_safe

COLUMNS = (
    *("id", "at", "text", "status", "score", "scored_by", "models"),
    *("distance", "done", "flagged", "lag", "audio", "kind", "title"),
)


def summary(entry: Entry) -> dict[str, object]:
    result = entry.result
    away = distance(result)
    wrong = [word.text for word in result.words if word.status == "mispronounced"]
    values = (
        *(entry.id, entry.at.isoformat(), entry.sentence.text, result.status, result.score),
        *(result.scored_by, result.models, away and round(away, 3), result.done),
        *(" ".join(wrong), entry.lag, entry.audio and str(entry.audio), entry.kind, entry.title),
    )
    return dict(zip(COLUMNS, values, strict=True))


def write_csv(entries: Iterable[Entry], out: TextIO) -> None:
    out.write("\N{BYTE ORDER MARK}")  # or Excel reads the file in a legacy code page
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    for entry in entries:
        cells = summary(entry).values()
        writer.writerow(spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in cells)


def write_json(entries: Iterable[Entry], out: TextIO) -> None:
    """One array, with a take on each line."""
    out.write("[")
    for index, entry in enumerate(entries):
        line = msgspec.json.encode(summary(entry) | {"result": entry.result}).decode()
        out.write(f"{',' if index else ''}\n{line}")
    out.write("\n]\n")
