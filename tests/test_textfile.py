import pytest

from pronounce.errors import InputError
from pronounce.textfile import read_text, spreadsheet_safe


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_unicode_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "deck.txt").write_text("A café.\nTwo.\n", encoding=encoding, newline=newline)
    assert read_text(tmp_path / "deck.txt") == "A café.\nTwo.\n"


def test_a_legacy_encoding_is_refused_and_not_guessed(tmp_path):
    (tmp_path / "deck.txt").write_text("One.\nA café.\n", encoding="cp1252")
    with pytest.raises(InputError, match="line 2: not UTF-8"):
        read_text(tmp_path / "deck.txt")


@pytest.mark.parametrize(
    ("cell", "safe"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-A1", "'-A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" =1+1", "' =1+1"),
        ("Ann;=1+1", "Ann;'=1+1"),
        ("Jean-Luc; a@b, 1+1=2", "Jean-Luc; a@b, 1+1=2"),
        ("", ""),
    ],
)
def test_formulas_become_text(cell, safe):
    assert spreadsheet_safe(cell) == safe
