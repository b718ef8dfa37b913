"""The cells of an Excel workbook, as the text that saving it as CSV would give."""

import datetime
import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, BinaryIO

from pronounce.errors import InputError

WORKBOOK_START = b"PK\x03\x04"


@contextmanager
def open_workbook(file: BinaryIO, name: str) -> Iterator[dict[str, Iterator[list[str]]]]:
    """The rows of each sheet that is not hidden, by its title. A formula gives its last value."""
    from openpyxl import load_workbook

    source = file if file.seekable() else io.BytesIO(file.read())
    # It warns of every feature that saving would lose, and nothing is saved.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _explained(name):
        book = load_workbook(source, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        yield {sheet.title: _rows(sheet, name) for sheet in shown}


def _rows(sheet: Any, name: str) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs declare a sheet to be one cell
    with _explained(name):
        for cells in sheet.iter_rows():
            yield [_text(cell) for cell in cells]


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool(truth):
            return str(truth).upper()
        case datetime.datetime() as moment:
            return str(moment).removesuffix(" 00:00:00")
        case int(number) | float(number):
            if cell.number_format.endswith("%"):
                return f"{number * 100:.15g}%"
            is_padded = not cell.number_format.strip("0")  # as a student's number may be
            return f"{number:.15g}".zfill(len(cell.number_format) if is_padded else 0)
        case value:
            return str(value).strip()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a damaged workbook fails in any of zip's, XML's or its own ways
        raise InputError(
            f'{name} cannot be read as a workbook; save it as .xlsx or as "CSV UTF-8"'
        ) from error
