"""A batch's results as a table for a spreadsheet."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from pronounce.files import replacing
from pronounce.scoring.result import Result
from pronounce.textfile import spreadsheet_safe

_Cells: TypeAlias = dict[str, Any]

_FIGURE = re.compile(r"[\w-]+\.\w.*")
"""The name of a column that holds a scorer's figure."""


def write_summary(path: Path, results: Callable[[], Iterable[Result]], by: str | None) -> None:
    """A row for each recording, or for each value of the manifest's column `by`.

    `results` is called twice, first to learn the columns, so that no row stays in memory.
    """

    def rows() -> Iterator[_Cells]:
        return _by_group(results(), by) if by else map(_by_recording, results())

    columns = list(dict.fromkeys(column for row in rows() for column in row))
    # Without the byte order mark, Excel reads UTF-8 as a legacy code page.
    with (
        replacing(path) as draft,
        io.TextIOWrapper(draft, "utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows())


def is_summary(path: Path, manifest_columns: set[str] | None) -> bool:
    """One of ours, to which nobody has added a column.

    `manifest_columns` are in lower case. If they are not known, any that come first may be.
    """
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        try:
            header = next(csv.reader(file), [])
        except csv.Error:
            return False
    if header[1:] == list(_Group().cells()):
        return True
    own = list(_by_recording(Result(status="error")))
    if not set(own) <= set(header):
        return False
    if manifest_columns is None:
        manifest_columns = set(header[: header.index(own[0])])
    known = {_cell(column).casefold() for column in manifest_columns} | set(own)
    return all(column.casefold() in known or _FIGURE.match(column) for column in header)


def cell_under(result: Result, column: str) -> str:
    """What its row of the manifest has there, whatever the case of the column's name."""
    cells = {"audio": result.audio, "text": result.text} | result.extra
    value = next((v for k, v in cells.items() if k.casefold() == column.casefold()), None)
    return "" if value is None else str(value)


def _by_recording(result: Result) -> _Cells:
    notices = [notice.message for notice in result.notices]
    failures = [f"{name} failed: {problem}" for name, problem in result.failed.items()]
    own = {
        "audio": result.audio,
        "text": result.text,
        "status": result.status,
        "score": result.score,
        "mispronounced": ", ".join(_words(result, "mispronounced")),
        "omitted": ", ".join(_words(result, "omitted")),
        "problems": result.error or " ".join(notices + failures),
        "scored_by": result.scored_by,
        "models": result.models,
    } | {
        f"{name}.{key}": value
        for name, figures in result.scorers.items()
        for key, value in figures.items()
        if isinstance(value, int | float | str)
    }
    # The manifest may have a `score` of its own, such as the teacher's.
    return {f"extra.{k}" if k in own else k: value for k, value in result.extra.items()} | own


@dataclass
class _Group:
    recordings: int = 0
    scores: list[float] = field(default_factory=list)
    missed: Counter[str] = field(default_factory=Counter)
    scored_by: set[str] = field(default_factory=set)
    models: set[str] = field(default_factory=set)

    def add(self, result: Result) -> None:
        self.recordings += 1
        self.missed.update(word.lower() for word in _words(result, "mispronounced"))
        if result.score is not None:
            self.scores.append(result.score)
            self.scored_by.add(str(result.scored_by))
            self.models.add(str(result.models))

    def cells(self) -> _Cells:
        return {
            "recordings": self.recordings,
            "scored": len(self.scores),
            "mean": round(sum(self.scores) / len(self.scores), 1) if self.scores else None,
            "lowest": min(self.scores, default=None),
            "highest": max(self.scores, default=None),
            "most_mispronounced": ", ".join(word for word, _ in self.missed.most_common(5)),
            "scored_by": ", ".join(sorted(self.scored_by)),
            "models": ", ".join(sorted(self.models)),
        }


def _by_group(results: Iterable[Result], by: str) -> Iterator[_Cells]:
    groups: dict[str, _Group] = defaultdict(_Group)
    for result in results:
        groups[cell_under(result, by)].add(result)
    for name, group in groups.items():
        cells = group.cells()
        yield {f"extra.{by}" if by in cells else by: name} | cells


def _words(result: Result, status: str) -> list[str]:
    if result.status != "ok":
        return []
    return [word.text for word in result.words if word.status == status]


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    return spreadsheet_safe(value) if isinstance(value, str) else value
