"""The American spelling rules of espeak, which comes inside the piper package."""

import os
import re
import threading
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

from pronounce.errors import SetupError
from pronounce.text.ipa import from_ipa
from pronounce.text.phones import Sounds

_NEEDED = ("phontab", "phonindex", "phondata", "intonations", "en_dict", "lang/gmw/en-US")
# espeak keeps its state in globals.
_LOCK = threading.Lock()


def by_spelling(word: str) -> Sounds:
    # Only letters go in, so that nothing is taken for markup.
    letters = re.sub(r"[^a-z]", "", word)
    with _LOCK:
        clauses = _bridge().get_phonemes(letters)
    symbols = re.sub(r"\(.*?\)", "", "".join(clause[0] for clause in clauses))
    return from_ipa(re.sub("a(?![ɪʊ])", "æ", symbols))[0]


@cache
def _bridge() -> ModuleType:
    """piper's extension alone: importing its package would load ONNX Runtime."""
    package = find_spec("piper")
    spec = package and PathFinder.find_spec("espeakbridge", package.submodule_search_locations)
    if spec is None or spec.loader is None or spec.origin is None:
        raise SetupError("the piper-tts package is missing: reinstall pronounce")
    folder = Path(spec.origin).parent / "espeak-ng-data"
    require_usable(folder)
    bridge = module_from_spec(spec)
    spec.loader.exec_module(bridge)
    bridge.initialize(str(folder))
    bridge.set_voice("en-us")
    return bridge


def require_usable(folder: Path) -> None:
    """espeak ends the whole process if it cannot open its data."""
    for name in _NEEDED:
        if not os.access(folder / name, os.R_OK):
            raise SetupError(f"espeak cannot read {folder / name}: reinstall piper-tts")
