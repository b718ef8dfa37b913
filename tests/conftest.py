import pytest

import pronounce


@pytest.fixture(scope="session")
def coach():
    return pronounce.Coach()


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test reads the config, or writes the history, of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PRONOUNCE_CONFIG", str(home / "config.toml"))
    monkeypatch.setenv("PRONOUNCE_DATA", str(home / "data"))
