"""A learner for the tests: a British voice that the heads were never trained on."""

from functools import cache

from pronounce.acoustics.cache import Cache
from pronounce.acoustics.pretrained import voice_files
from pronounce.acoustics.voices import Voice
from pronounce.config import Config
from pronounce.paths import cache_dir
from pronounce.progress import quiet
from pronounce.scoring import checked_reading
from pronounce.scoring.model_reading import read_aloud
from pronounce.text import read_script
from pronounce.text.voice_symbols import voice_symbols

HASHES = (
    "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
    "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
)
SENTENCE = "The big ship was slowly moving."


@cache
def _learner():
    return Voice(
        voice_files("en_GB-cori-high", *HASHES), Cache(cache_dir() / "tests"), Config(), quiet
    )


def say(text, phones=None):
    return _learner().say(voice_symbols(read_script(text, phones)))


def mispronounce(monkeypatch, folder, text, wrong, when=lambda voice, style: True):
    """Have the model voices of any new coach really say `wrong` for `text`.

    Returns a list that gets the voice of each try. The outcomes are cached in `folder`.
    """
    tries = []

    def slip(acoustics, script, voice, style):
        tries.append(voice)
        is_wrong = script.text == text and when(voice, style)
        return read_aloud(acoustics, read_script(wrong) if is_wrong else script, voice, style)

    monkeypatch.setenv("PRONOUNCE_CACHE", str(folder / "cache"))
    monkeypatch.setattr(checked_reading, "read_aloud", slip)
    return tries
