"""Where the pretrained encoder and voices are: a folder of the user's, or Hugging Face's cache."""

import io
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pronounce.config import MODEL_VOICES, Config
from pronounce.errors import SetupError
from pronounce.progress import Progress

DEFAULT_ENCODER = "openai/whisper-base"

Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class Pretrained:
    repository: str
    path: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"https://huggingface.co/{self.repository}/resolve/main/{self.path}"

    def on_disk(self, config: Config) -> Path | None:
        if config.pretrained:
            file = Path(config.pretrained).expanduser() / self.name
            return file if file.is_file() else None
        from huggingface_hub import try_to_load_from_cache

        cached = try_to_load_from_cache(self.repository, self.path)
        return Path(cached) if isinstance(cached, str) else None

    def load(self, read: Callable[[Path], Loaded], config: Config, progress: Progress) -> Loaded:
        """Read the file, downloading it first if it is missing or proves damaged."""
        file = self.on_disk(config)
        if file:
            try:
                return read(file)
            except MemoryError:
                raise
            except Exception as error:  # each format's reader has errors of its own
                if config.pretrained:
                    raise SetupError(f"{file} is damaged: replace it with {self.url}") from error
        if config.pretrained:
            raise SetupError(f"{config.pretrained} has no {self.name}: put {self.url} there")
        return read(self._download(progress, again=file is not None))

    def _download(self, progress: Progress, again: bool) -> Path:
        from huggingface_hub import hf_hub_download
        from tqdm import tqdm

        task = f"Downloading {self.name}"

        class Relay(tqdm):  # type: ignore[misc]
            def __init__(self, **options: Any) -> None:
                super().__init__(**options | {"file": io.StringIO(), "disable": False})

            def display(self, *position: Any, **options: Any) -> None:
                progress(task, self.n, self.total or 0)

        # tqdm's own lock starts a process, which crashes under Textual on macOS.
        Relay.set_lock(threading.RLock())
        try:
            return Path(
                hf_hub_download(self.repository, self.path, force_download=again, tqdm_class=Relay)
            )
        except Exception as error:  # the hub's, its HTTP client's or the disk's
            files = " ".join(file.url for file in dict.fromkeys([self, *_scoring_files()]))
            raise SetupError(
                f"cannot download {self.name} ({type(error).__name__}). Connect once, or save these"
                f' in one folder and set pretrained = "FOLDER" in the config: {files}'
            ) from error


def encoder_file(name: str) -> Pretrained:
    return Pretrained(name, "model.safetensors")


def voice_files(name: str) -> tuple[Pretrained, Pretrained]:
    """A Piper voice's network and its settings, from a name like en_US-john-medium."""
    path = f"{name[:2]}/{name.replace('-', '/')}/{name}.onnx"
    repository = "rhasspy/piper-voices"
    return Pretrained(repository, path), Pretrained(repository, f"{path}.json")


def _scoring_files() -> list[Pretrained]:
    return [encoder_file(DEFAULT_ENCODER), *(f for v in MODEL_VOICES for f in voice_files(v))]


def missing(config: Config) -> list[str]:
    """The files that a first run still has to download."""
    return [file.name for file in _scoring_files() if not file.on_disk(config)]
