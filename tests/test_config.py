import pytest

from pronounce import paths
from pronounce.config import Config, load_config, update_config
from pronounce.errors import InputError
from pronounce.paths import my_words_file


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("PRONOUNCE_CONFIG", str(tmp_path / "config.toml"))
    return tmp_path / "config.toml"


def own_config(**settings):
    return Config(my_words=str(my_words_file()), **settings)


def test_no_file_means_the_defaults_and_creates_nothing(file):
    assert load_config() == own_config()
    assert not file.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_windows_editors_save_it(file, encoding):
    text = 'microphone = "Микрофон"\n[settings.dtw]\nclasses = 30\n'
    file.write_text(text, encoding=encoding, newline="\r\n")
    assert load_config() == own_config(microphone="Микрофон", settings={"dtw": {"classes": 30}})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"sped = 1.0", "sped"),
        (b"speed = 9", "speed"),
        (b'scorers = "dtw"', "scorers"),
        (b"scorers = []", "scorers"),
        (b"\nspeed = 0,8", "line 2"),
        (b"[settings]\nspeed = 0.8", "settings"),
        (b'pretrained = "C:\\Users\\ann"', "single quotes"),
        (b'pretrained = "D:\\trained"', "single quotes"),
        ('voice = "é"'.encode("cp1252"), "line 1: not UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_file(file, content, cause):
    file.write_bytes(content)
    with pytest.raises(InputError, match=rf"config\.toml.*{cause}"):
        load_config()


def test_folders_are_relative_to_the_file(file):
    file.write_text('models = "trained"')
    assert load_config().models == str(file.parent / "trained")


def test_an_update_keeps_comments_and_tables(file):
    file.write_text('# mine\nspeed = 0.8  # slow\nspeakers = "USB"\n\n[keys]\nrecord = "r"\n')
    update_config(speed=0.7, microphone='Mic "2" \\', speakers=None)
    assert load_config() == own_config(speed=0.7, microphone='Mic "2" \\', keys={"record": "r"})
    assert "# mine\nspeed = 0.7  # slow\n" in file.read_text()


@pytest.mark.parametrize(("before", "change"), [("speed = 1.0", 99), ("speed = = 1", 1.0)])
def test_an_update_that_would_not_load_changes_nothing(file, before, change):
    file.write_text(before)
    with pytest.raises(InputError):
        update_config(speed=change)
    assert file.read_text() == before


def test_folders_can_be_moved_and_are_not_created(tmp_path, monkeypatch):
    monkeypatch.setenv("PRONOUNCE_DATA", str(tmp_path / "kept"))
    monkeypatch.setenv("PRONOUNCE_CACHE", str(tmp_path / "spare"))
    assert (paths.data_dir(), paths.cache_dir()) == (tmp_path / "kept", tmp_path / "spare")
    assert not paths.data_dir().exists()
    assert not paths.cache_dir().exists()
