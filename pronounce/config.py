"""The user's settings: one TOML file, in which an unknown key is an error."""

from typing import Annotated, Any

import msgspec

DEFAULT_SCORERS = ("rater", "ddsupport", "dtw")
MODEL_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")


class Config(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    scorers: tuple[str, ...] = DEFAULT_SCORERS
    settings: dict[str, dict[str, Any]] = {}
    """Each scorer's own settings, by its name."""
    device: str = "cpu"
    """Where the encoder runs: `cpu` or `cuda`."""
    pretrained: str | None = None
    """A folder that holds the encoder and the voices, in place of downloading them."""
    models: str | None = None
    """A folder written by `pronounce train`, in place of the heads that ship."""
    voice: str = MODEL_VOICES[0]
    speed: Annotated[float, msgspec.Meta(ge=0.5, le=1.5)] = 1.0
    microphone: str | None = None
    speakers: str | None = None
    save_audio: bool = True
    theme: str = "textual-dark"
    ascii: bool = False
    keys: dict[str, str] = {}
