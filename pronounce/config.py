"""The user's settings: one TOML file, in which an unknown key is an error."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec

from pronounce.errors import InputError, SetupError
from pronounce.files import write_whole
from pronounce.paths import config_file, my_words_file
from pronounce.textfile import read_text

DEFAULT_SCORERS = ("rater", "ddsupport", "dtw")
MODEL_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
POSTERIORGRAM = "posteriorgram"
"""Its table of settings is for training, and belongs to no scorer."""
DEVICES = r"^(cpu|cuda(:\d+)?)$"

_BACKSLASHES = "a Windows path needs single quotes around it"


class Config(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    scorers: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)] = DEFAULT_SCORERS
    settings: dict[str, dict[str, Any]] = {}
    """Each scorer's own settings, by its name."""
    device: Annotated[str, msgspec.Meta(pattern=DEVICES)] = "cpu"
    """Where the encoder runs: `cpu` or `cuda`."""
    pretrained: str | None = None
    """A folder that holds the encoder and the voices, in place of downloading them."""
    models: str | None = None
    """A folder written by `pronounce train`, in place of the heads that ship."""
    my_words: str | None = None
    """The user's own word list. `load_config` gives the one in the data folder by default."""
    voice: str = MODEL_VOICES[0]
    speed: Annotated[float, msgspec.Meta(ge=0.5, le=1.5)] = 1.0
    microphone: str | None = None
    speakers: str | None = None
    save_audio: bool = True
    theme: str = "textual-dark"
    ascii: bool = False
    keys: dict[str, str] = {}


def load_config(path: Path | None = None) -> Config:
    """The settings in `path`, or else in the user's own file, which need not exist."""
    if path is None:
        path = config_file()
        if not path.exists():
            return Config(my_words=str(my_words_file()))
    config = _parse(read_text(path), path)
    # Relative to the file, so that they mean the same from any working directory.
    places = {"my_words": str(my_words_file())} | {
        key: str(path.absolute().parent / Path(place).expanduser())
        for key in ("pretrained", "models", "my_words")
        if (place := getattr(config, key))
    }
    return msgspec.structs.replace(config, **places)


def update_config(**changes: object) -> None:
    """Change keys in the user's file, keeping its comments. None removes a key."""
    import tomlkit

    path = config_file().resolve()  # a link from a dotfiles folder stays a link
    text = read_text(path) if path.exists() else ""
    _parse(text, path)
    document = tomlkit.parse(text)
    for key, value in changes.items():
        if value is None:
            document.pop(key, None)
        else:
            document[key] = value
    text = document.as_string()
    _parse(text, path)
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise SetupError(f"cannot save {path}: {error.strerror}") from error


def _parse(text: str, path: Path) -> Config:
    try:
        config = msgspec.convert(tomllib.loads(text), Config)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        hint = f"; {_BACKSLASHES}" if re.search(r'"[^"\n]*\\', text) else ""
        raise InputError(f"{path}: {error}{hint}") from error
    # In double quotes, D:\trained is valid TOML, but holds a tab.
    if re.search(r"[\0-\x1f]", f"{config.pretrained}{config.models}{config.my_words}"):
        raise InputError(f"{path}: {_BACKSLASHES}")
    return config
