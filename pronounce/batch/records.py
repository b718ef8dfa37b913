"""JSON Lines, or a table as a spreadsheet or a person wrote it, read one record at a time."""

import csv
import io
import json
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple, TypeAlias

from pronounce.batch.workbook import WORKBOOK_START, open_workbook
from pronounce.errors import InputError
from pronounce.textfile import NOT_TEXT, is_garbled, read_lines

_Line: TypeAlias = tuple[int, str]
_Cells: TypeAlias = tuple[int, list[str] | None]
_Check: TypeAlias = Callable[[list[str]], None]

_DELIMITERS = ",\t;|"
_TITLE_LINES = 30
"""How far down a table its header may be."""
_CELL_LINES = 200
"""A quote that stays open for longer than this was never meant to."""
_NO_HEADER = "has no header row with a column named audio"
_NAMES_A_FILE = re.compile(r"\w\.[a-z]\w{2,3}\b", re.IGNORECASE)
"""Tells a row that starts with # from a comment."""


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]
    problem: str | None = None


def read_records(file: io.BufferedReader, name: str, check_header: _Check) -> Iterator[Record]:
    """The form is told from the content, as stdin has no suffix."""
    if file.peek(4).startswith(WORKBOOK_START):
        return _workbook_records(file, name, check_header)
    lines = read_lines(file, name)
    # A byte order mark can turn up in the middle of files that were joined.
    numbered = enumerate((line.lstrip("\N{BYTE ORDER MARK}") for line in lines), 1)
    seen: list[_Line] = []
    for number, line in islice(filter(_has_content, numbered), _TITLE_LINES):
        seen.append((number, line))
        if line.lstrip().startswith("{"):
            return _json_records(chain(seen, numbered))
        for delimiter in _DELIMITERS:
            if header := _header(_loose_cells(line, delimiter) or []):
                check_header(header)
                rows = _rows(numbered, delimiter)
                return _table_records(rows, header, f"{name}, line {number}", delimiter)
        if len(seen) == 1 and line.replace(" ", "").startswith(("[{", "[\n")):
            raise InputError(f"{name} is a JSON array; write one object to a line instead")
    if not seen:
        raise InputError(f"{name} is empty")
    if any(is_garbled(line) for _, line in seen):
        raise InputError(f"{name} is {NOT_TEXT}")
    raise InputError(f"{name} {_NO_HEADER}")


def _workbook_records(file: io.BufferedReader, name: str, check_header: _Check) -> Iterator[Record]:
    with open_workbook(file, name) as sheets:
        tables = {}
        for title, sheet in sheets.items():
            rows = enumerate(sheet, 1)
            for number, cells in islice((row for row in rows if any(row[1])), _TITLE_LINES):
                if header := _header(cells):
                    tables[title] = rows, header, f"{name}, line {number}"
                    break
        if not tables:
            raise InputError(f"{name} {_NO_HEADER}")
        if len(tables) > 1:
            titles = ", ".join(map(repr, tables))
            raise InputError(f"{name} lists recordings on the sheets {titles}: hide all but one")
        [(rows, header, where)] = tables.values()
        check_header(header)
        yield from _table_records(rows, header, where)


def _has_content(line: _Line) -> bool:
    return bool(line[1].strip()) and not line[1].lstrip().startswith(("# ", "#\n", "// ", "```"))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if repeated := _repeated(key for key, _ in pairs):
        raise ValueError(f"{repeated} is given twice")
    return dict(pairs)


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, times in Counter(names).items() if times > 1), None)


# NaN is how pandas writes an empty cell.
_JSON = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_constant=lambda _: None, strict=False
)


def _json_records(lines: Iterable[_Line]) -> Iterator[Record]:
    for number, line in filter(_has_content, lines):
        try:
            fields = _JSON.decode(line)
        except (ValueError, RecursionError) as error:
            yield Record(number, {}, f"not valid JSON: {getattr(error, 'msg', error)}")
            continue
        if isinstance(fields, dict):
            yield Record(number, fields, NOT_TEXT if is_garbled(line) else None)
        else:
            yield Record(number, {}, "not a JSON object")


def _header(cells: list[str]) -> list[str] | None:
    """The column names, if one of these cells is `audio`."""
    if "audio" not in map(str.casefold, cells):
        return None
    while not cells[-1]:
        cells.pop()
    return cells


def _table_records(
    rows: Iterator[_Cells], header: list[str], where: str, delimiter: str | None = None
) -> Iterator[Record]:
    names = [name or f"column {number}" for number, name in enumerate(header, 1)]
    if is_garbled("".join(names)):
        raise InputError(f"{where}: {NOT_TEXT}")
    if repeated := _repeated(map(str.casefold, names)):
        raise InputError(f"{where}: two columns are named {repeated}")
    for number, cells in rows:
        if cells is None:
            yield Record(number, {}, "a quote is never closed")
            continue
        if not any(cells) or cells[: len(header)] == header:
            continue
        padded = zip_longest(names, header, cells[: len(names)], fillvalue="")
        fields = {name: cell for name, title, cell in padded if title or cell}
        problem = NOT_TEXT if any(map(is_garbled, cells)) else None
        if any(cells[len(names) :]):
            if delimiter:
                problem = (
                    f"{len(cells)} cells under {len(names)} column names;"
                    f" put double quotes around a cell that holds {delimiter!r}"
                )
            else:  # a workbook's cells cannot have slipped, so these are notes in the margin
                margin = enumerate(cells[len(names) :], len(names) + 1)
                fields |= {f"column {place}": cell for place, cell in margin if cell}
        yield Record(number, fields, problem)


def _rows(lines: Iterator[_Line], delimiter: str) -> Iterator[_Cells]:
    """Like `csv.reader`, except that a stray quote spoils its own row and swallows no others."""
    ahead: deque[_Line] = deque()

    def upcoming() -> Iterator[str]:
        yield from [text for _, text in ahead]
        for line in islice(lines, _CELL_LINES - len(ahead)):
            ahead.append(line)
            yield line[1]

    while next(upcoming(), None) is not None:
        number, text = ahead[0]
        if not _has_content(ahead[0]) and not _NAMES_A_FILE.search(text):
            ahead.popleft()
            continue
        reader = csv.reader(upcoming(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield number, [cell.strip() for cell in next(reader)]
            used = reader.line_num
        except csv.Error:  # as typed, "Yes," she said
            yield number, None if text.count('"') % 2 else _loose_cells(text, delimiter)
            used = 1
        for _ in range(used):
            ahead.popleft()


def _loose_cells(line: str, delimiter: str) -> list[str] | None:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return None
    return [cell.strip() for cell in cells]
