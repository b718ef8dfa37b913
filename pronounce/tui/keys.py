"""Every key of the practice screen, by the name that the config's `[keys]` table knows it by."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import Keys

from pronounce.errors import InputError


class Key(NamedTuple):
    default: str
    help: str
    gives_way: bool = False
    """For a key added since the first release: a config that has taken it keeps working."""


GROUPS = {
    "Speak": {
        "record": Key("space", "Record, or stop"),
        "shadow": Key("s", "Shadow the model"),
        "hands_free": Key("h", "Hands-free practice"),
        "drill": Key("d", "Drill this word, or return"),
        "correct": Key("f", "Correct how this word is said", gives_way=True),
        "cancel": Key("escape", "Cancel"),
    },
    "Listen": {
        "model": Key("m", "Hear the model"),
        "you": Key("y", "Hear yourself"),
        "better": Key("b", "Hear your melody corrected", gives_way=True),
        "word": Key("w", "Hear this word from both"),
        "slow": Key("l", "Hear this word slowly"),
    },
    "Look": {
        "details": Key("enter", "Sounds and scores"),
        "intonation": Key("i", "Intonation, or waveforms"),
        "scorer": Key("c", "Change the leading scorer"),
    },
    "Move": {
        "previous_word": Key("left", "Previous word"),
        "next_word": Key("right", "Next word"),
        "earlier_take": Key("up", "Earlier take"),
        "later_take": Key("down", "Later take"),
        "next": Key("n", "Next sentence"),
        "previous": Key("p", "Previous sentence"),
    },
    "Go to": {
        "decks": Key("o", "Open a deck or a file"),
        "type": Key("t", "Your own sentence or talk"),
        "run_through": Key("v", "Run through the whole deck", gives_way=True),
        "answer": Key("a", "Answer a question, freely", gives_way=True),
        "review": Key("r", "Review what is due"),
        "weak_sounds": Key("e", "Drill your weakest sounds"),
        "progress": Key("g", "Progress"),
        "setup": Key("u", "Set-up"),
        "help": Key("?", "Help"),
        "quit": Key("q", "Quit"),
    },
}
KEYS = {name: key for group in GROUPS.values() for name, key in group.items()}
# The app answers for the keys that leave the practice screen.
ACTIONS = {
    name: f"app.{name}" if name in (*GROUPS["Go to"], "details", "correct") else name
    for name in KEYS
}
BINDINGS: list[BindingType] = [
    Binding(key.default, ACTIONS[name], key.help, id=name) for name, key in KEYS.items()
]

NAMED = {key.value for key in Keys} | {"comma"}
MODIFIERS = {"ctrl", "alt", "shift"}
ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc"}


def keymap(chosen: Mapping[str, str]) -> dict[str, str]:
    """Each action's key, with the user's choices laid over the defaults."""
    for name, key in chosen.items():
        if name not in KEYS:
            raise InputError(f"[keys] has no action called {name}; there are: {', '.join(KEYS)}")
        *modifiers, last = [key] if key == "+" else key.split("+")
        if not (MODIFIERS.issuperset(modifiers) and (last in NAMED or _printable(last))):
            raise InputError(f'[keys] {name} = "{key}" is not a key; try "x", "ctrl+x" or "f2"')
    keys = {
        name: chosen.get(name, key.default)
        for name, key in KEYS.items()
        if name in chosen or not (key.gives_way and key.default in chosen.values())
    }
    owners = {"ctrl+p": "the command palette", "ctrl+q": "quitting"}
    for name, key in keys.items():
        if owners.setdefault(key, name) != name:
            raise InputError(f"[keys] gives {key} to both {owners[key]} and {name}")
    return keys


def labels(keys: Mapping[str, str]) -> dict[str, str]:
    """An action that is left with no key is still in the command palette."""
    return dict.fromkeys(KEYS, "ctrl+p") | {name: ARROWS.get(k, k) for name, k in keys.items()}


def _printable(key: str) -> bool:
    return len(key) == 1 and key.isprintable() and key not in " ,"
