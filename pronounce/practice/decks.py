"""A deck is a text file with one sentence on each line."""

import re
import unicodedata
from importlib.resources import files
from pathlib import Path

from pronounce.deck import Deck as Deck
from pronounce.deck import Sentence as Sentence
from pronounce.errors import InputError
from pronounce.paths import data_dir
from pronounce.textfile import read_text

DEFAULT_DECK = "everyday"
SURELY_SHORT = 2000
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
COMMENT = re.compile(r"#(?!\d)")
LIST_MARK = re.compile(r"^(\d{1,3}[.)]|[-*•]) ")
RECORDING = re.compile(r".+\.(wav|flac|mp3|ogg|opus|m4a|aac|webm|aiff?)", re.IGNORECASE)


def decks_folder() -> Path:
    """Where a learner keeps decks of their own."""
    return data_dir() / "decks"


def deck_files() -> dict[str, Path]:
    """Every deck that has a name, the default first."""
    folders = Path(str(files("pronounce.sentences"))), decks_folder()
    named = {path.stem: path for folder in folders for path in sorted(folder.glob("*.txt"))}
    return dict(sorted(named.items(), key=lambda item: item[0] != DEFAULT_DECK))


def all_decks() -> tuple[list[Deck], list[str]]:
    """The named decks, and why any of them could not be read."""
    decks, problems = [], []
    for name, path in deck_files().items():
        try:
            decks.append(_read(path, name))
        except InputError as error:
            problems.append(str(error))
    return decks, problems


def load_deck(source: str) -> Deck:
    """The deck of that name, or in that file."""
    if named := deck_files().get(source):
        return _read(named, source)
    path = Path(source).expanduser().absolute()
    if not path.exists():
        raise InputError(f"There is no deck or file called {source}; `pronounce decks` lists them.")
    return _read(path, str(path))


def typed_deck(text: str) -> Deck:
    if not _sayable(text):
        raise InputError("There are no words to practise in that text.")
    return Deck("Your sentence", (Sentence(_within_limits(_tidy(text))),))


def demo_deck() -> Deck:
    texts = (
        "I think this is the right way.",
        "We have three very big rooms.",
        "This was easy for us.",
    )
    return Deck("A synthetic learner", tuple(map(Sentence, texts)))


def _read(path: Path, source: str) -> Deck:
    headings: list[str] = []
    sentences: list[Sentence] = []
    for number, raw in enumerate(read_text(path).splitlines(), 1):
        line = _tidy(raw)
        if COMMENT.match(line):
            if not sentences:
                headings.append(line.lstrip("# "))
            continue
        text, bar, recording = (part.strip() for part in raw.rpartition("|"))
        reference = None
        if bar and RECORDING.fullmatch(recording):
            line, reference = _tidy(text), path.parent / recording.replace("\\", "/")
            if not reference.is_file():
                raise InputError(f"{path}, line {number}: there is no recording at {reference}")
        if _sayable(line):
            try:
                sentences.append(Sentence(_within_limits(LIST_MARK.sub("", line)), reference))
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from error
    if not sentences:
        raise InputError(f"{path} has no sentences in it.")
    title, description, *_ = *headings, "", ""
    return Deck(title or _tidy(path.stem), tuple(sentences), description, source)


def _sayable(text: str) -> bool:
    return any(character.isalnum() for character in text)


def _within_limits(text: str) -> str:
    """Refuse at once a text too long to score, which would also be slow to draw."""
    if len(text) > SURELY_SHORT:
        from pronounce.text.tokens import tokenize

        tokenize(text)
    return text


def _tidy(text: str) -> str:
    """One line, free of the invisible characters that a terminal would act on."""
    spaced = " ".join(unicodedata.normalize("NFC", COLOUR_CODE.sub("", text)).split())
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
