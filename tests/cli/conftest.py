import pytest

from classroom import furnish


@pytest.fixture
def classroom(tmp_path, monkeypatch):
    """The working folder, with the files of `furnish` in it."""
    folder = tmp_path / "classroom"
    folder.mkdir()
    furnish(folder)
    monkeypatch.chdir(folder)
    return folder
