"""A deck in the making. It appears whole, under a name that was free, or not at all."""

import io
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from pronounce.audio.files import encode_audio
from pronounce.audio.samples import Samples
from pronounce.errors import InputError, SetupError
from pronounce.practice.deck_format import tidy
from pronounce.practice.decks import deck_files, decks_folder

PREFIX = ".importing-"
ABANDONED_SECONDS = 24 * 3600
MAX_NAME_BYTES = 120
# What some file system forbids, and what a deck's line would read as more than a name.
_UNSAFE = re.compile(r"""[<>:"/\\|?*]|^[.~'\s-]+|[.\s]+$""")


def deck_name(media: Path, asked: str | None) -> str:
    """The name that was asked for, or one made from the file's. No deck has it yet."""
    if asked is None:
        short = tidy(media.stem).encode()[:MAX_NAME_BYTES].decode(errors="ignore")
        name = tidy(_UNSAFE.sub(" ", _UNSAFE.sub(" ", short))) or "imported"
    else:
        name = tidy(asked).removesuffix(".txt")
        if not name or _UNSAFE.search(name) or len(name.encode()) > MAX_NAME_BYTES:
            raise InputError(
                f"a deck cannot be called {asked!r}: use a short name of letters, digits and spaces"
            )
    if name.casefold() in map(str.casefold, deck_files()):
        raise _taken(name)
    return name


class Draft:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.texts: list[str] = []

    def add(self, text: str, samples: Samples) -> None:
        self.texts.append(text)
        encoded = io.BytesIO()  # so that a full disk is Python's to report, and not FFmpeg's
        encode_audio(encoded, samples, "flac")
        (self._folder / _clip_name(len(self.texts))).write_bytes(encoded.getvalue())

    def publish(self, name: str, description: str) -> Path:
        decks = self._folder.parent
        # A deleted deck's clips may still be the models of takes in the history.
        homes = (decks / (name if n == 1 else f"{name} {n}") for n in count(1))
        home, deck = next(h for h in homes if not os.path.lexists(h)), decks / f"{name}.txt"
        rows = [f"# {name}", f"# {tidy(description)}"]
        rows += [f"{text} | {home.name}/{_clip_name(n)}" for n, text in enumerate(self.texts, 1)]
        (self._folder / "deck").write_text("\n".join(rows) + "\n", encoding="utf-8")
        with ExitStack() as undo:
            self._folder.rename(home)
            undo.callback(shutil.rmtree, home, ignore_errors=True)
            try:
                deck.touch(exist_ok=False)
            except FileExistsError:
                raise _taken(name) from None
            undo.callback(deck.unlink)
            (home / "deck").replace(deck)
            undo.pop_all()
        return deck


@contextmanager
def drafting() -> Iterator[Draft]:
    decks = decks_folder()
    try:
        decks.mkdir(parents=True, exist_ok=True)
        _sweep(decks)
        folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=decks))
        try:
            yield Draft(folder)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise SetupError(f"cannot write the deck in {decks}: {error.strerror}") from error


def _sweep(decks: Path) -> None:
    """Drafts that a power cut left."""
    for folder in decks.glob(f"{PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(folder)


def _clip_name(number: int) -> str:
    return f"{number:04}.flac"


def _taken(name: str) -> InputError:
    return InputError(f"there is already a deck called {name}: give another name")
