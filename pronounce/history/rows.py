"""The history's rows as values. A damaged cell spoils only its own take."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from pronounce.deck import Sentence
from pronounce.history.take import Kind
from pronounce.scoring.result import Result


@dataclass(frozen=True)
class Entry:
    """A take as the history holds it."""

    id: int
    at: datetime
    sentence: Sentence
    result: Result
    lag: float | None
    audio: Path | None
    damaged: bool = False
    """The stored result cannot be read. In its place is an error, with the score if known."""
    kind: Kind = "sentence"
    title: str | None = None
    """The talk that was run through, or the question that was answered."""

    @property
    def label(self) -> str:
        """What stands for it in a list."""
        if self.kind == "run-through":
            return f"(run-through) {self.title}"
        return f"(answer) {self.sentence.text}" if self.kind == "answer" else self.sentence.text

    @property
    def damage(self) -> str:
        mend = "`pronounce history rescore` mends it, and " if self.audio else ""
        return (
            f"take {self.id} has a damaged result; "
            f"{mend}`pronounce history delete {self.id}` removes it"
        )


def sentence_in(row: sqlite3.Row) -> Sentence:
    reference = Path(row["reference"]) if row["reference"] else None
    return Sentence(row["text"], reference, row["phones"] or None, row["translation"])


def result_in(row: sqlite3.Row) -> Result | None:
    """None if the cell is damaged."""
    try:
        return msgspec.json.decode(row["result"], type=Result)
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
        return None


def entry_in(row: sqlite3.Row, audio: Path | None) -> Entry:
    result = result_in(row)
    stand_in = Result(
        status="error",
        error="the stored result is damaged",
        text=row["text"],
        score=row["score"],
        models=row["models"],
    )
    try:
        at = datetime.fromisoformat(row["at"])
    except (ValueError, TypeError):  # only the hour is lost
        at = datetime.fromisoformat(row["day"])
    return Entry(
        *(row["id"], at, sentence_in(row), result or stand_in, row["lag"], audio),
        *(result is None, row["kind"], row["title"]),
    )
