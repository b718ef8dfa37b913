import csv
import datetime
import io
import json
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pronounce.batch.manifest import Manifest
from pronounce.errors import InputError

ROWS = [("a.wav", 'Yes, "José".', {"student": "Ann"}), ("b.wav", "No.", {"student": "007"})]
CSV = 'audio,text,student\na.wav,"Yes, ""José"".",Ann\nb.wav,No.,007\n'
JSONL = "".join(json.dumps({"audio": a, "text": t, **extra}) + "\n" for a, t, extra in ROWS)
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
TABLE = list(csv.reader(io.StringIO(CSV)))


def workbook(*sheets, formats=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell, number_format in formats:
            sheet[cell].number_format = number_format
    book.save(file)
    return file.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("manifests") / "manifest.csv"

    def read(content, **defaults):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(Manifest(str(path), **defaults).rows())

    read.folder = path.parent
    return read


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CSV, id="plain"),
        pytest.param(CSV.replace("\n", "\r\n").encode("utf-8-sig"), id="Excel"),
        pytest.param(CSV.replace("\n", "\r").rstrip(), id="old Mac"),
        pytest.param(CSV.replace(",", "\t").replace("\t ", ", ").encode("utf-16"), id="Unicode"),
        pytest.param("sep=;\n" + CSV.replace(",", ";").replace("; ", ", "), id="semicolons"),
        pytest.param("Class 4B,,\n,,\n" + CSV + ",,\n\n", id="title and empty rows"),
        pytest.param(CSV.replace("\n", ",,\n"), id="empty columns"),
        pytest.param(CSV.replace("audio,text", " Audio , TEXT ").replace("v,", "v , "), id="typed"),
        pytest.param(CSV.replace("b.wav", "\ufeffaudio,text,student\nb.wav"), id="two joined"),
        pytest.param(CSV.replace("b.wav", "# late, again\nb.wav"), id="comment"),
        pytest.param(workbook(TABLE), id="workbook"),
        pytest.param(
            workbook([["Notes"]], [["Class 4B"], [], *([None, *row] for row in TABLE), []]),
            id="workbook with a cover, a title and a margin",
        ),
        pytest.param(JSONL, id="JSON Lines"),
        pytest.param(JSONL.replace("\n", "\r\n\r\n").encode("utf-16"), id="PowerShell"),
    ],
)
def test_however_it_was_saved(read, content):
    assert [(row.audio, row.text, row.extra) for row in read(content)] == ROWS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"x.wav,Yes, please,Cy", "double quotes"),
        (b'x.wav,"Yes,Cy', "never closed"),
        (b",Yes,Cy", "no audio"),
        (b"x.wav,Caf\xe9,Cy", "UTF-8"),
        (b'{"audio": "x.wav", "text": ', "not valid JSON"),
        (b'{"audio": "x.wav", "text": ["Yes"]}', "text must be a string"),
        (b'{"audio": "x.wav", "text": "Yes", "text": "No"}', "twice"),
        (b'{"audio": "x.wav", "text": "Yes", "Text": "No"}', "twice"),
        (b"[1]", "not a JSON object"),
        (b"[" * 9999, "not valid JSON"),
    ],
    ids=range(10),
)
def test_a_bad_row_spoils_only_itself(read, line, cause):
    is_json = line.startswith((b"{", b"["))
    header = b"\n" if is_json else b"audio,text,student\n"
    rest = (JSONL if is_json else CSV.partition("\n")[2]).encode()
    rows = read(header + rest + line + b"\n" + rest)
    bad = rows.pop(2)
    assert bad.problem.startswith("line 4: ")
    assert cause in bad.problem
    assert [(row.audio, row.text, row.extra) for row in rows] == ROWS * 2


def test_a_broken_first_json_line_is_a_row_and_not_a_title(read):
    assert [row.problem is None for row in read("oops\n" + JSONL)] == [False, True, True]


def test_a_workbooks_cells_read_as_they_are_shown(read):
    header = ["audio", "text", "id", "day", "mark", "share", "late"]
    cells = ["a.wav", 1999, 7, datetime.date(2026, 3, 1), 0.1 + 0.2, 0.07, True, "see me"]
    [row] = read(workbook([header, cells], formats=[("C2", "000"), ("F2", "0%")]))
    assert (row.text, row.problem) == ("1999", None)
    assert list(row.extra.values()) == ["007", "2026-03-01", "0.3", "7%", "TRUE", "see me"]


def test_a_json_row_without_a_text_names_the_field(read):
    [row] = read('{"audio": "a.wav", "sentence": "Yes"}')
    assert "no text or reference" in row.problem


def test_quotes_as_typed_in_a_tsv(read):
    [row] = read('audio\ttext\na.wav\t"Yes," she said.\n')
    assert row.text == "Yes, she said."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("audio,text\n", "no recordings"),
        ("file,text\na.wav,Yes\n", "column named audio"),
        ("audio,sentence\na.wav,Yes\n", "no column named text, only 'audio', 'sentence'"),
        (workbook([["audio", "sentence"], ["a.wav", "Yes"]]), "no column named text"),
        (workbook([["file", "text"], ["a.wav", "Yes"]]), "column named audio"),
        (workbook(TABLE, TABLE), "sheets 'Sheet', 'Sheet1'"),
        (workbook(TABLE)[:-200], "cannot be read as a workbook"),
        ("audio,text,Text\na.wav,Yes,No\n", "two columns are named text"),
        (json.dumps([{"audio": "a.wav"}]), "JSON array"),
        (json.dumps([{"audio": "a.wav"}], indent=2), "JSON array"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\xe9", "CSV UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_file_that_is_no_manifest(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_paths_are_relative_to_the_manifest(read):
    [row] = read("audio,reference\nclass\\ann.wav,~/model.wav\n")
    assert row.audio == "class\\ann.wav"
    assert row.request.audio == read.folder / "class" / "ann.wav"
    assert row.request.reference == Path.home() / "model.wav"


def test_defaults_fill_only_empty_cells(read):
    rows = read("audio,text\na.wav,\nb.wav,Own.\n", text="Shared.")
    assert [row.text for row in rows] == ["Shared.", "Own."]


def test_a_folder_gives_its_recordings_and_their_students(tmp_path):
    (tmp_path / "Bo").mkdir()
    for name in ("Ann.M4A", "Bo/2.wav", "Bo/1.wav", "._Ann.M4A", "notes.txt", "model.wav"):
        (tmp_path / name).touch()
    rows = Manifest(str(tmp_path), reference=str(tmp_path / "model.wav")).rows()
    found = [(row.audio, row.extra["student"]) for row in rows]
    assert found == [("Ann.M4A", "Ann"), ("Bo/1.wav", "Bo"), ("Bo/2.wav", "Bo")]


cells = st.text("ab é\"',;\t\n#{\\", max_size=8).map(str.strip).filter(bool)


@quick
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_reads_back(read, rows, delimiter):
    rows = [(f"x{audio}", text) for audio, text in rows]
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("audio", "text"), *rows])
    assert [(row.audio, row.text) for row in read(table.getvalue())] == rows


pieces = [CSV, JSONL, "audio", "text", "null", "1e999", "\\ud800", *'{}[]":,;\t\n\r\0\\#~ ']


@quick
@given(st.lists(st.sampled_from(pieces).map(str.encode) | st.binary(max_size=3), max_size=25))
def test_any_bytes_give_rows_or_one_line(read, parts):
    try:
        rows = read(b"".join(parts))
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert all((row.request is None) == (row.problem is not None) for row in rows)
