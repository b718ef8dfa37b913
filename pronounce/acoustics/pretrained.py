"""The pretrained encoder and voices, pinned and checked, in a folder or in the hub's cache."""

import hashlib
import io
import os
import threading
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from pronounce.acoustics.cache import Arrays, Cache
from pronounce.config import Config
from pronounce.errors import SetupError
from pronounce.paths import cache_dir
from pronounce.progress import Progress


class Pretrained(msgspec.Struct, frozen=True):
    repository: str
    revision: str
    path: str
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"https://huggingface.co/{self.repository}/resolve/{self.revision}/{self.path}"

    def on_disk(self, config: Config) -> Path | None:
        if config.pretrained:
            file = Path(config.pretrained).expanduser() / self.name
            return file if file.is_file() else None
        from huggingface_hub.constants import HF_HUB_CACHE

        # The hub's documented layout. Its own look-up takes longer to import than a take to score.
        home = Path(HF_HUB_CACHE) / f"models--{self.repository.replace('/', '--')}" / "snapshots"
        # Any other revision will do, if the file proves to be the same.
        copies = [home / self.revision / self.path, *home.glob(f"*/{self.path}")]
        return next((file for file in copies if file.is_file()), None)

    def fetch(self, config: Config, progress: Progress) -> Path:
        """The file, downloaded first if it is missing or is not what it should be."""
        file = self.on_disk(config)
        if file and sha256_of(file) == self.sha256:
            return file
        if config.pretrained and file:
            raise SetupError(f"{file} is damaged or another version: replace it with {self.url}")
        if config.pretrained:
            raise SetupError(f"{config.pretrained} has no {self.name}: put {self.url} there")
        file = self.download(progress, again=file is not None)
        if sha256_of(file) != self.sha256:
            raise SetupError(f"{self.url} arrived changed: check any proxy, and try again")
        return file

    def download(self, progress: Progress, again: bool = False) -> Path:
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
            file = hf_hub_download(
                self.repository,
                self.path,
                revision=self.revision,
                force_download=again,
                token=False,  # the files are public, so the hub need not learn who asks
                tqdm_class=Relay,
            )
        except Exception as error:  # the hub's, its HTTP client's or the disk's
            files = " ".join(each.url for each in dict.fromkeys([self, *FIRST_RUN]))
            raise SetupError(
                f"cannot download {self.name}: {_root_cause(error)}. Mend that, or save these in"
                f' one folder and set pretrained = "FOLDER" in the config: {files}'
            ) from error
        return Path(file)


def voice_files(name: str, network: str, settings: str) -> tuple[Pretrained, Pretrained]:
    """A Piper voice's network and its settings, from a name like en_US-john-medium and hashes."""
    where = ("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
    path = f"{name[:2]}/{name.replace('-', '/')}/{name}.onnx"
    return Pretrained(*where, path, network), Pretrained(*where, f"{path}.json", settings)


WHISPER = Pretrained(
    "openai/whisper-base",
    "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "model.safetensors",
    "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
)
VOCABULARY = Pretrained(
    WHISPER.repository,
    WHISPER.revision,
    "vocab.json",
    "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
)
"""Fetched only when speech is first transcribed."""
_VOICE_HASHES = {
    "en_US-ljspeech-medium": (
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    "en_US-john-medium": (
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
}
VOICES = {name: voice_files(name, *hashes) for name, hashes in _VOICE_HASHES.items()}
FIRST_RUN = (WHISPER, *(file for files in VOICES.values() for file in files))


def missing(config: Config) -> list[str]:
    """The files that a first run still has to download."""
    return [file.name for file in FIRST_RUN if not file.on_disk(config)]


def sha256_of(file: Path) -> str:
    """Worked out once, and again whenever the file has been touched."""

    def digest() -> Arrays:
        with file.open("rb") as stream:
            return {"hash": np.frombuffer(hashlib.file_digest(stream, "sha256").digest(), np.uint8)}

    try:
        status = file.stat()
        key = (os.fspath(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        return Cache(cache_dir() / "hashes").get(key, digest)["hash"].tobytes().hex()
    except OSError as error:
        raise SetupError(f"cannot read {file}: {error.strerror}") from error


def _root_cause(error: BaseException) -> str:
    """The hub words every failure as a missing connection, and keeps the real one underneath."""
    while error.__cause__ is not None:
        error = error.__cause__
    return f"{' '.join(str(error).split()).rstrip('.')} ({type(error).__name__})"
