"""The decks that there are: shipped, the learner's own, plugins', and typed."""

from importlib.resources import files
from pathlib import Path

from pronounce.deck import Deck as Deck
from pronounce.deck import Sentence as Sentence
from pronounce.errors import InputError
from pronounce.paths import data_dir
from pronounce.practice.deck_format import read_deck
from pronounce.practice.plugin_decks import plugin_deck_file, plugin_deck_files

DEFAULT_DECK = "everyday"
TALK = "Your talk. Practise each line, then run through the whole of it."
"""The description by which a deck is known to be a talk."""


def decks_folder() -> Path:
    """Where a learner keeps decks of their own."""
    return data_dir() / "decks"


def deck_files() -> dict[str, Path]:
    """The shipped decks and the learner's own, the default first."""
    folders = Path(str(files("pronounce.sentences"))), decks_folder()
    named = {path.stem: path for folder in folders for path in sorted(folder.glob("*.txt"))}
    return dict(sorted(named.items(), key=lambda item: item[0] != DEFAULT_DECK))


def all_decks() -> tuple[list[Deck], list[str]]:
    """The named decks, and why any of them could not be read. It imports the deck plugins."""
    decks = []
    from_plugins, problems = plugin_deck_files()
    for name, path in (deck_files() | from_plugins).items():
        try:
            decks.append(read_deck(path, name))
        except InputError as error:
            problems.append(str(error))
    return decks, problems


def load_deck(source: str) -> Deck:
    """The deck of that name, or in that file."""
    if named := deck_files().get(source):
        return read_deck(named, source)
    path = Path(source).expanduser().absolute()
    if path.suffix.lower() == ".docx":
        from pronounce.practice.talk_decks import deck_from_file

        return deck_from_file(path)
    if path.exists():
        return read_deck(path, str(path))
    if ":" in source and (added := plugin_deck_file(source)):
        return read_deck(added, source)
    raise InputError(f"There is no deck or file called {source}; `pronounce decks` lists them.")


def typed_deck(text: str) -> Deck:
    """One sentence to practise, or a talk, which is saved."""
    from pronounce.practice.talk_decks import deck_from_text

    return deck_from_text(text)


def demo_deck() -> Deck:
    texts = (
        "I think this is the right way.",
        "We have three very big rooms.",
        "This was easy for us.",
    )
    return Deck("A synthetic learner", tuple(map(Sentence, texts)))
