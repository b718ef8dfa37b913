"""What `batch` is asked to score: the rows of a manifest, or the recordings in a folder."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from pronounce.audio.formats import AUDIO_SUFFIXES
from pronounce.batch.records import Record, read_records
from pronounce.errors import InputError
from pronounce.scoring.request import Request
from pronounce.scoring.result import Result
from pronounce.textfile import open_file, piped_stdin

_COLUMNS = ("audio", "text", "phones", "reference")


@dataclass(frozen=True, kw_only=True)
class Row:
    """A row's cells as given, and either the request that they make or their problem."""

    audio: str | None
    text: str | None
    reference: str | None
    extra: dict[str, Any]
    request: Request | None = None
    problem: str | None = None

    def label(self, result: Result) -> Result:
        is_free = result.transcribed and self.request is not None and self.request.free
        text = result.text if is_free else self.text
        cells = {"audio": self.audio, "text": text, "reference": self.reference}
        return msgspec.structs.replace(result, **cells, transcribed=is_free, extra=self.extra)

    def as_heard(self, result: Result) -> "Row":
        """Asking for its transcript, if it had no text: that is what the model voice should say."""
        if not (self.request and result.transcribed):
            return self
        return replace(self, request=Request(self.request.audio, result.text))


@dataclass(frozen=True)
class Manifest:
    source: str
    """A file, a folder, or - for stdin."""
    text: str | None = None
    reference: str | None = None
    """These two serve the rows that have none of their own."""
    free: bool = False
    """Whether a row that has neither is transcribed."""

    @property
    def can_be_reread(self) -> bool:
        return self.source != "-" and (Path(self.source).is_file() or Path(self.source).is_dir())

    def rows(self) -> Iterator[Row]:
        rows = self._folder() if self.source != "-" and Path(self.source).is_dir() else self._file()
        if (first := next(rows, None)) is None:
            raise InputError(f"no recordings are in {self._name}")
        yield first
        yield from rows

    @property
    def _name(self) -> str:
        return "stdin" if self.source == "-" else self.source

    @property
    def _serves_bare_rows(self) -> bool:
        return self.free or self.text is not None or self.reference is not None

    def _folder(self) -> Iterator[Row]:
        if not self._serves_bare_rows:
            raise InputError(f"{self.source} is a folder: give --text or --reference, or --free")
        model = self.reference and Path(self.reference).resolve()
        for path in _recordings(Path(self.source)):
            if path.resolve() != model:
                audio = path.relative_to(self.source)
                student = audio.parts[0] if len(audio.parts) > 1 else audio.stem
                yield Row(
                    audio=audio.as_posix(),
                    text=self.text,
                    reference=self.reference,
                    extra={"student": student},
                    request=Request(path, self.text, reference=self.reference, free=self.free),
                )

    def _file(self) -> Iterator[Row]:
        base = Path(self.source).parent if self.can_be_reread else Path()
        with piped_stdin() if self.source == "-" else open_file(self.source) as file:
            for record in read_records(file, self._name, self._check_header):
                yield self._row(record, base)

    def _check_header(self, names: list[str]) -> None:
        has_own = {"text", "reference"} & set(map(str.casefold, names))
        if not has_own and not self._serves_bare_rows:
            raise InputError(
                f"{self._name} has no column named text, only {', '.join(map(repr, names))}:"
                " rename one, or give --text or --reference, or --free"
            )

    def _row(self, record: Record, base: Path) -> Row:
        cells: dict[str, str] = {}
        extra, problem = {}, record.problem
        for key, value in record.fields.items():
            column = key.strip().casefold()
            if column not in _COLUMNS:
                extra[key] = value
            elif column in cells:
                problem = problem or f"{column} is given twice"
            elif type(value) in (str, int):
                if str(value).strip():
                    cells[column] = str(value)
            elif value is not None:
                problem = problem or f"{column} must be a string"
        audio, text = cells.get("audio"), cells.get("text", self.text)
        reference = cells.get("reference", self.reference)
        row = Row(audio=audio, text=text, reference=reference, extra=extra)
        is_bare = text is None and reference is None
        if audio is not None and is_bare and not self.free:
            problem = problem or "nothing to compare with: no text or reference is given"
        if problem or audio is None:
            problem = problem or "no audio file is named"
            return replace(row, problem=f"line {record.line}: {problem}")
        model = _locate(cells["reference"], base) if "reference" in cells else self.reference
        phones = cells.get("phones")
        request = Request(_locate(audio, base), text, phones, model, free=is_bare and not phones)
        return replace(row, request=request)


def _locate(name: str, base: Path) -> Path:
    """The name as written if there is such a file, and otherwise as a person meant it."""
    if os.path.exists(base / name):  # noqa: PTH110 (unlike Path's, it never raises)
        return base / name
    name = name.strip().replace("\\", "/")
    return Path.home() / name[2:] if name.startswith("~/") else base / name


def _recordings(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """In order of name, leaving out hidden files such as the ._ twins that macOS makes."""
    if folder.resolve() in above:  # a link that loops
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir():
            yield from _recordings(path, above | {folder.resolve()})
        elif path.suffix.lower() in AUDIO_SUFFIXES:
            yield path
