"""A run-through on the disk as it is recorded, so that a crash does not lose it."""

import os
import uuid
import wave
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

import msgspec
import numpy as np
from filelock import FileLock

from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.files import write_whole
from pronounce.history.store import History

WAV_HEADER_BYTES = 44
SYNC_SAMPLES = 2 * SAMPLE_RATE


class About(msgspec.Struct):
    title: str
    text: str
    phones: str | None
    at: datetime


class Draft:
    """Its lock tells another copy of the program that it is still being made."""

    def __init__(self, sound: Path) -> None:
        self.sound, self._about = sound, sound.with_suffix(".json")
        self._lock = FileLock(sound.with_suffix(".lock"), blocking=False, thread_local=False)
        self._open = ExitStack()
        self._unsynced = 0

    @classmethod
    def new(cls, history: History) -> "Draft":
        return cls(history.drafts_folder / f"{uuid.uuid4().hex}.wav")

    @classmethod
    def abandoned(cls, history: History) -> Iterator["Draft"]:
        """Each is locked until it is discarded or released."""
        for sound in sorted(history.drafts_folder.glob("*.wav")):
            draft = cls(sound)
            try:
                draft._lock.acquire()
            except OSError:  # which includes filelock's Timeout
                continue
            if sound.exists():
                yield draft
            else:
                draft.discard()

    def begin(self, about: About) -> None:
        for folder in (self.sound.parent.parent, self.sound.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock.acquire()
        write_whole(self._about, msgspec.json.encode(about))
        self._file = self._open.enter_context(self.sound.open("xb"))
        self._wav = self._open.enter_context(wave.open(self._file, "wb"))  # noqa: SIM115
        self._wav.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))

    def add(self, block: Samples) -> None:
        """The file is a whole WAV after every block."""
        self._wav.writeframes(np.clip(np.rint(block * 32768), -32768, 32767).astype("h").tobytes())
        self._file.flush()
        self._unsynced += len(block)
        if self._unsynced >= SYNC_SAMPLES:
            self._unsynced = 0
            os.fsync(self._file.fileno())

    def read(self) -> tuple[About, Samples]:
        """By the file's length, since a power cut may have left its header behind."""
        pcm = self.sound.read_bytes()[WAV_HEADER_BYTES:]
        samples = np.frombuffer(pcm, "<i2", len(pcm) // 2) / np.float32(32768)
        return msgspec.json.decode(self._about.read_bytes(), type=About), samples

    def release(self) -> None:
        """Leave it for the next sitting."""
        with suppress(OSError):
            self._open.close()
        self._lock.release()

    def discard(self) -> None:
        with suppress(OSError):
            self._open.close()
        with suppress(OSError):
            self.sound.unlink(missing_ok=True)
            self._about.unlink(missing_ok=True)
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink(missing_ok=True)
